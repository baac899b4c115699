package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.web.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What every page of the wizard is drawn from.
 *
 * @param problem why the last button did not do its work
 */
public record Frame(
        DraftSnapshot draft, Stage stage, @Nullable Problem problem) {
    public Choices choices() {
        return draft.choices();
    }
}
