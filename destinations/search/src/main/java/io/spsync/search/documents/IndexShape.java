package io.spsync.search.documents;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What an index holds. The services' own types tell neither a key nor a date from a timestamp, so each field carries a
 * note. Notes are kept field by field, so that two clients that add fields at once lose none.
 *
 * @param table ends with the fields that someone else added, so that a rewritten document keeps them
 * @param ours false for an index without notes, whose table tells only the names of its fields
 */
public record IndexShape(Table table, boolean ours) {
    private static final Pattern NOTE = Pattern.compile(
            "spsync (\\d{1,6}) (key|column) (%s) (%s)".formatted(anyOf(DataType.values()), anyOf(Column.Use.values())));

    public record Field(Column column, int position, boolean key) {
        /** At most 50 characters, as Elasticsearch asks. */
        public String note() {
            return "spsync " + position + (key ? " key " : " column ") + column.type() + " " + column.use();
        }

        public boolean isVector() {
            return column.use() == Column.Use.VECTOR;
        }

        public boolean isMatchedWhole() {
            return key || column.use() == Column.Use.ID || column.use() == Column.Use.STRINGS;
        }

        public boolean isProse() {
            return !key && column.type() == DataType.TEXT && column.use() == Column.Use.VALUE;
        }
    }

    /**
     * @param notes by field, vectors aside; any other text for a field that someone else made
     * @param vectors which need no note
     */
    public static IndexShape of(String name, Map<String, String> notes, List<Column> vectors) {
        List<Field> fields = new ArrayList<>();
        List<Column> others = new ArrayList<>(vectors);
        notes.forEach((field, note) -> {
            Matcher parts = NOTE.matcher(note);
            if (parts.matches()) {
                Column column =
                        Column.nullable(field, DataType.valueOf(parts.group(3))).as(Column.Use.valueOf(parts.group(4)));
                fields.add(new Field(
                        column, Integer.parseInt(parts.group(1)), parts.group(2).equals("key")));
            } else if (!field.equals(ExactNumbers.FIELD)) {
                others.add(foreign(field));
            }
        });
        int keySize = (int) fields.stream().filter(Field::key).count();
        if (keySize == 0) {
            Set<String> names = notes.isEmpty() ? Set.of("_id") : notes.keySet();
            return new IndexShape(
                    new Table(
                            name,
                            names.stream()
                                    .map(field -> Column.nullable(field, DataType.TEXT))
                                    .toList(),
                            1),
                    false);
        }
        fields.sort(Comparator.comparingInt(Field::position));
        return new IndexShape(
                new Table(
                        name,
                        Stream.concat(fields.stream().map(Field::column), others.stream())
                                .toList(),
                        keySize),
                true);
    }

    public static List<Field> fields(Table table) {
        return IntStream.range(0, table.columns().size())
                .mapToObj(i -> new Field(table.columns().get(i), i, i < table.keySize()))
                .toList();
    }

    List<Field> lacking(Table wanted) {
        Set<String> stored = table.columns().stream()
                .filter(column -> !isForeign(column))
                .map(Column::name)
                .collect(Collectors.toSet());
        List<Field> added = new ArrayList<>();
        for (Column column : wanted.columns()) {
            if (!stored.contains(column.name())) {
                added.add(new Field(column, stored.size() + added.size(), false));
            }
        }
        return added;
    }

    /** Whether someone else added the field, which may then hold any JSON. */
    public static boolean isForeign(Column column) {
        return column.equals(foreign(column.name()));
    }

    /** Marked by a dimension, which no text column of SPSync's has. */
    private static Column foreign(String name) {
        return new Column(name, DataType.TEXT, Column.Constraint.NONE, Column.Use.VALUE, 1);
    }

    private static String anyOf(Enum<?>[] values) {
        return Arrays.stream(values).map(Enum::name).collect(Collectors.joining("|"));
    }
}
