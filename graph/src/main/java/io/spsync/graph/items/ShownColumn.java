package io.spsync.graph.items;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.node.TextNode;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.NumberStyle;
import io.spsync.core.source.NumberText;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceColumn.LookupTarget;
import io.spsync.core.source.Value;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The column that a lookup shows. It words each of its values as the target's own table holds it.
 *
 * <p>A value is first made into an entry, a string that can wait in a {@link Spill}, since a day or a formatted number
 * may depend on values that are yet to be read.
 */
final class ShownColumn {
    static final String BLANK = "";

    // An entry's first character.
    private static final char TEXT = 'T';
    private static final char DAY = 'D';
    private static final char NUMBER = 'N';
    private static final char FLAW = 'F';

    /** SharePoint pads a number to 15 digits. */
    private static final Pattern PADDED = Pattern.compile("-?(0\\.0*\\d{14,15}|(?=[\\d.]{16}$)[1-9]\\d*\\.\\d+)");

    private final SourceColumn column;
    private final boolean typeUnknown;
    private final Interpreter interpreter;

    ShownColumn(LookupTarget target, Interpreter interpreter) {
        SourceColumn shown = target.shown();
        boolean title = target.column().equals("Title");
        this.typeUnknown = shown == null && !title;
        this.column = shown != null && isSimple(shown)
                ? shown
                : plain(target.column(), title ? ColumnKind.TEXT : ColumnKind.UNTYPED, null);
        this.interpreter = interpreter;
        interpreter.follow(column);
    }

    /** The definition by which the target's items are parsed. */
    SourceColumn definition() {
        return column;
    }

    /** For a value of the target's item. */
    String entry(@Nullable Value value) {
        return typeUnknown && value instanceof Value.Json json ? entryOfText(json.json()) : entry(column, value);
    }

    /** For the text that SharePoint gives with the lookup itself, which is its inner form of the value. */
    String entryOfText(@Nullable String text) {
        if (text == null) {
            return BLANK;
        }
        SourceColumn typed = typeUnknown ? typedBy(text) : column;
        if (Interpreter.isNumeric(typed) && Numbers.raw(text) == null && Numbers.displayed(text) != null) {
            return entry(typed, new Value.Text(text));
        }
        return entry(typed, ValueParser.decode(typed, TextNode.valueOf(text), false));
    }

    /** A lookup, or a flawed one whose text is left out. */
    Value lookup(int id, String entry) {
        if (entry.isEmpty()) {
            return new Value.Lookup(id, null);
        }
        String body = entry.substring(1);
        return switch (entry.charAt(0)) {
            case DAY -> settled(id, new Value.Moment(Instant.parse(body)));
            case NUMBER -> settled(id, new Value.Text(body));
            case FLAW -> {
                String[] parts = body.split("\n", 2);
                yield new Value.Flawed(new Value.Lookup(id, null), parts[1], parts[0]);
            }
            default -> new Value.Lookup(id, body);
        };
    }

    private Value settled(int id, Value pending) {
        return lookup(id, entry(column, interpreter.resolve(column, pending)));
    }

    private String entry(SourceColumn typed, @Nullable Value value) {
        if (value instanceof Value.Moment moment && typed.type().kind() == ColumnKind.DATE) {
            interpreter.learn(typed, value);
            return DAY + moment.instant().toString();
        }
        if (value instanceof Value.Text text && Interpreter.isNumeric(typed)) {
            if (typeUnknown) {
                return TEXT + text.text();
            }
            interpreter.learn(typed, value);
            return NUMBER + text.text();
        }
        if (value instanceof Value.Flawed flawed) {
            return FLAW + flawed.reason() + "\n" + flawed.raw();
        }
        String text = text(value);
        return text == null ? BLANK : TEXT + text;
    }

    private static @Nullable String text(@Nullable Value value) {
        if (value instanceof Value.Text text) {
            return text.text();
        } else if (value instanceof Value.Json json) {
            return json.json();
        } else if (value instanceof Value.Real real) {
            // Before Java 19, Double.toString gives more digits than some numbers have.
            return NumberText.of(new BigDecimal(NumberOutput.toString(real.number(), true)));
        } else if (value instanceof Value.Money money) {
            return NumberText.ofAmount(money.amount());
        } else if (value instanceof Value.Flag flag) {
            return Boolean.toString(flag.set());
        } else if (value instanceof Value.Day day) {
            return day.date().toString();
        }
        return value instanceof Value.Moment moment
                ? moment.instant().truncatedTo(ChronoUnit.MILLIS).toString()
                : null;
    }

    /** Without the target's definition, a text is taken for another type only where its form leaves no doubt. */
    private SourceColumn typedBy(String text) {
        int prefix = text.indexOf(";#");
        return switch (prefix < 0 ? "" : text.substring(0, prefix)) {
            case "float" -> plain(column.name(), ColumnKind.NUMBER, "");
            case "currency" -> plain(column.name(), ColumnKind.CURRENCY, "");
            case "boolean" -> plain(column.name(), ColumnKind.BOOLEAN, "");
            case "datetime" -> plain(column.name(), ColumnKind.DATE_TIME, "");
            case "string", "error" -> plain(column.name(), ColumnKind.TEXT, "");
            default -> PADDED.matcher(text).matches() ? plain(column.name(), ColumnKind.NUMBER, null) : column;
        };
    }

    private static boolean isSimple(SourceColumn shown) {
        return !shown.type().multiple()
                && switch (shown.type().kind()) {
                    case SHORT_TEXT, TEXT, NUMBER, CURRENCY, BOOLEAN, DATE, DATE_TIME -> true;
                    default -> false;
                };
    }

    private static SourceColumn plain(String name, ColumnKind kind, @Nullable String formula) {
        UUID id = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
        return new SourceColumn(
                id,
                name,
                name,
                "",
                ColumnType.single(kind),
                "",
                SourceColumn.Role.DATA,
                false,
                null,
                formula,
                List.of(),
                NumberStyle.PLAIN);
    }
}
