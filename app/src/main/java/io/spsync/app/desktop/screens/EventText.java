package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.web.Wording;
import io.spsync.engine.Event;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An event of the copy as the pages put it. */
public final class EventText {
    private static final Pattern CHANGED_KEYS = Pattern.compile("The config changed in (.*)\\.");

    private EventText() {}

    public static String heading(Event event) {
        return switch (event.kind()) {
            case RECORD_STARTED -> "The record began";
            case SETTINGS_CHANGED -> "Settings changed";
            case IDENTITY_CHANGED -> "Another sign-in";
            case COLUMN_ADDED -> "Column added";
            case COLUMN_FORKED -> "Column changed type";
            case COLUMN_REPLACED -> "Column replaced";
            case COLUMN_REMOVED -> "Column removed";
            case COLUMN_EXCLUDED -> "Column left out";
            case COLUMN_MASKED -> "Column masked";
            case COLUMN_UNMASKED -> "Mask taken off";
            case COLUMN_HELD -> "New column held";
            case LIST_HELD -> "New list held";
            case MASS_DELETE_ALLOWED -> "Many deletes confirmed";
            case PURGE -> "Deleted rows removed";
            case ERASURE -> "Person erased";
            case FULL_REFRESH -> "Read again";
            case REPAIR -> "Repaired";
            case RESET -> "List dropped";
            case RETIRE -> "Site retired";
            case REINSTATE -> "Site brought back";
            case ADOPT -> "Taken over";
            case MIGRATE -> "Copy moved";
        };
    }

    public static String detail(Event event) {
        Matcher changed = CHANGED_KEYS.matcher(event.detail());
        return event.kind() == Event.Kind.SETTINGS_CHANGED && changed.matches()
                ? "Changed: "
                        + Stream.of(changed.group(1).split(", "))
                                .map(Wording::label)
                                .collect(Collectors.joining(", ")) + "."
                : Wording.plain(event.detail());
    }

    static String words(Event event) {
        return Stream.of(
                        heading(event),
                        event.list(),
                        event.table(),
                        event.siteUrl(),
                        event.column(),
                        event.detail(),
                        event.by().account())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
    }
}
