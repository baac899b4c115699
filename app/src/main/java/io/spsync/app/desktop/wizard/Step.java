package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import org.jspecify.annotations.Nullable;

/** One page of the wizard. */
interface Step {
    /** @param problem why the form that was sent is shown again */
    Response show(Draft draft, PageRequest request, @Nullable Problem problem);

    /** What was typed stays in the draft when this fails. */
    Response submit(Draft draft, PageRequest request);
}
