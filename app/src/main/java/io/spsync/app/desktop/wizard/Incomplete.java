package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.web.Problem;
import io.spsync.core.SyncException;
import java.util.Optional;

/** A step that lacks something without which nothing can be saved, such as a secret that the keychain has lost. */
record Incomplete(Stage stage, Problem problem) {
    /** The first such step. */
    static Optional<Incomplete> in(Choices choices) {
        return at(Stage.SIGN_IN, () -> Method.in(choices.settings()).form().checkFilled(choices))
                .or(() -> at(Stage.LISTS, () -> ListsStep.checkAnyTicked(choices)))
                .or(() -> at(
                        Stage.DESTINATION,
                        () -> DestinationStep.forms(choices).forEach(form -> form.checkFilled(choices))))
                .or(() -> at(Stage.OPTIONS, () -> OptionsStep.check(choices)));
    }

    private static Optional<Incomplete> at(Stage stage, Runnable check) {
        try {
            check.run();
            return Optional.empty();
        } catch (SyncException failure) {
            return Optional.of(new Incomplete(stage, Problem.of(failure)));
        }
    }
}
