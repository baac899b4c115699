package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Response;

/** One page of the wizard. The {@link Wizard} keeps its form in the draft however the page is left. */
interface Step {
    Response show(Draft draft, Frame frame, PageRequest request);

    /** Puts the form's fields into the choices. It asks nobody and never fails, and leaves alone what the form lacks. */
    Choices read(Choices before, PageRequest form);

    /** Fails if the form holds something that {@link #read} did not take, before the user moves on to a later step. */
    default void checkTaken(Choices choices, PageRequest form) {}

    /**
     * Does what the pressed button says. A failure is shown on this step.
     *
     * @param now the draft with the form read into it
     */
    Response act(Draft draft, DraftSnapshot now, PageRequest form);
}
