package io.spsync.app.desktop.wizard;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The wizard's pages, in order. */
public enum Stage {
    /** A detour from the step Sign in. */
    REQUEST("request", "Ask your admin"),
    SIGN_IN("sign-in", "Sign in"),
    /** A detour from the step Sites. */
    MANY_SITES("many-sites", "Many sites"),
    SITES("sites", "Sites"),
    LISTS("lists", "Lists"),
    DESTINATION("destination", "Destination"),
    /** A detour from the step Review. */
    OPTIONS("options", "More options"),
    REVIEW("review", "Review");

    private final String page;
    private final String label;

    Stage(String page, String label) {
        this.page = page;
        this.label = label;
    }

    /** Those that the sidebar lists. */
    public static List<Stage> steps() {
        return Stream.of(values()).filter(stage -> stage == stage.step()).toList();
    }

    static Optional<Stage> at(String page) {
        return Stream.of(values()).filter(stage -> stage.page.equals(page)).findFirst();
    }

    /** The step that the sidebar marks for it. */
    public Stage step() {
        return switch (this) {
            case REQUEST -> SIGN_IN;
            case MANY_SITES -> SITES;
            case OPTIONS -> REVIEW;
            case SIGN_IN, SITES, LISTS, DESTINATION, REVIEW -> this;
        };
    }

    public String page() {
        return page;
    }

    public String label() {
        return label;
    }

    public int number() {
        return steps().indexOf(this) + 1;
    }
}
