package io.spsync.sqltext;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Conversion;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Origin;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The query of a reporting view, in words that every SQL engine takes but for its {@link Casts}. */
public final class ViewSql {
    private final UnaryOperator<String> source;
    private final UnaryOperator<String> quote;
    private final Casts casts;
    private final StringBuilder joins = new StringBuilder();
    private final Map<List<Object>, String> aliases = new HashMap<>();

    private ViewSql(UnaryOperator<String> source, UnaryOperator<String> quote, Casts casts) {
        this.source = source;
        this.quote = quote;
        this.casts = casts;
    }

    /**
     * @param source what stands in a FROM clause for the named table, before its alias
     * @param quote makes a column's name an identifier
     */
    public static String select(View view, UnaryOperator<String> source, UnaryOperator<String> quote, Casts casts) {
        return new ViewSql(source, quote, casts).select(view);
    }

    private String select(View view) {
        List<String> shown = new ArrayList<>();
        for (View.Output output : view.outputs()) {
            // Without AS, SQLite and ClickHouse promise no name, or may keep the table's alias in it.
            shown.add(expression(output) + " AS " + quote.apply(output.column().name()));
        }
        return "SELECT " + String.join(", ", shown) + " FROM "
                + source.apply(view.table().name()) + " t" + joins + " WHERE t." + quote.apply(view.nullColumn())
                + " IS NULL";
    }

    private String expression(View.Output output) {
        Optional<Conversion> conversion = Conversion.of(output);
        if (conversion.isEmpty()) {
            return casts.typed("NULL", output.column());
        }
        Origin origin = output.origin();
        boolean plainColumn = !(origin instanceof Origin.OnlyChild)
                && origin.type().equals(Optional.of(output.column().type()));
        return plainColumn ? value(origin) : casts.typed(converted(value(origin), conversion.get()), output.column());
    }

    private String value(Origin origin) {
        if (origin instanceof Origin.Stored stored) {
            return "t." + name(stored.column());
        }
        if (origin instanceof Origin.Joined joined) {
            List<Column> other = joined.other().columns();
            String on = name(other.get(0)) + " = " + value(joined.key());
            return join(joined.other(), List.of(on)) + "." + name(other.get(1));
        }
        Table child = ((Origin.OnlyChild) origin).child();
        String owner =
                name(child.columns().get(0)) + " = t." + name(child.columns().get(0));
        String ordinal = name(child.columns().get(1));
        String first = join(child, List.of(owner, ordinal + " = 0"));
        String second = join(child, List.of(owner, ordinal + " = 1"));
        // Where no row is joined, ClickHouse gives 0 for a key, and the others null.
        return "CASE WHEN COALESCE(" + second + "." + ordinal + ", 0) = 0 THEN " + first + "."
                + name(child.columns().get(2)) + " END";
    }

    /** Returns the alias. Each condition starts with a column of the joined table. */
    private String join(Table table, List<String> conditions) {
        List<Object> key = List.of(table.name(), conditions);
        String alias = aliases.get(key);
        if (alias == null) {
            alias = "j" + (aliases.size() + 1);
            aliases.put(key, alias);
            joins.append(" LEFT JOIN " + source.apply(table.name()) + " " + alias + " ON " + alias + "."
                    + String.join(" AND " + alias + ".", conditions));
        }
        return alias;
    }

    private String converted(String value, Conversion conversion) {
        return switch (conversion) {
            case NONE, DECIMAL_TO_FLOAT -> value;
            case TEXT_TO_SHORT_TEXT -> casts.shortText(value);
            case FLOAT_TO_DECIMAL -> casts.decimal(inRange(value));
            case DATE_TO_TIMESTAMP -> casts.midnight(value);
            case NUMBER_TO_TEXT -> numberText(casts.cast(value, DataType.FLOAT));
            case BOOLEAN_TO_TEXT ->
                "CASE WHEN " + casts.isTrue(value) + " THEN 'true' WHEN " + value + " IS NOT NULL THEN 'false' END";
            case DATE_TO_TEXT -> casts.dateText(value);
            case TIMESTAMP_TO_TEXT -> casts.timestampText(value);
        };
    }

    /** A code such as 70012345 must still match its text, which it would not as 70012345.0 or 7.0012345E7. */
    private String numberText(String number) {
        return "CASE WHEN " + inRange(number) + " = " + casts.floor(number) + " THEN "
                + casts.cast(casts.cast(inRange(number), DataType.INTEGER), DataType.SHORT_TEXT) + " ELSE "
                + casts.floatText(number) + " END";
    }

    /** It stands inside a cast, since not every engine leaves a CASE's other branches unevaluated. */
    private static String inRange(String number) {
        return "CASE WHEN ABS(" + number + ") <= " + Conversion.LARGEST_DECIMAL + " THEN " + number + " END";
    }

    private String name(Column column) {
        return quote.apply(column.name());
    }
}
