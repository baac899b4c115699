package io.spsync.app.powerbi;

import java.util.ArrayList;
import java.util.List;

/** The steps of one Power Query {@code let} expression. Adding one returns its identifier. */
final class Steps {
    private final List<String> steps = new ArrayList<>();
    private String last = "";

    String add(String name, String expression) {
        last = name.matches("[A-Z][a-z]*") ? name : "#" + M.text(name);
        steps.add(last + " = " + expression);
        return last;
    }

    /** Calls a function with the last step as its first argument. */
    String then(String name, String function, String... arguments) {
        return add(name, function + "(" + last + ", " + String.join(", ", arguments) + ")");
    }

    String last() {
        return last;
    }

    List<String> lines() {
        return ("let\n    " + String.join(",\n    ", steps) + "\nin\n    " + last)
                .lines()
                .toList();
    }
}
