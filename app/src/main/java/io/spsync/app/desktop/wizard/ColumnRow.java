package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.Settings;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Discovery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A column on the step Lists, with what is chosen for it.
 *
 * @param copies how each site that has it would copy it; empty for a standard column, and for a word that names none
 * @param masks those on offer, the empty one first
 * @param rule says which other setting decides on it, which the row's own controls then cannot; else empty
 * @param held whether it waits for a yes, which its tick then gives
 */
public record ColumnRow(
        String name,
        String title,
        String type,
        List<Discovery.Copied> copies,
        boolean copied,
        String mask,
        List<String> masks,
        String rule,
        boolean held) {
    /** The standard columns that name people, by internal name. */
    static final List<Map.Entry<String, String>> PEOPLE =
            List.of(Map.entry("Author", "Created by"), Map.entry("Editor", "Modified by"));

    private record Known(
            String name,
            String title,
            String type,
            List<String> names,
            List<ColumnKind> kinds,
            List<Discovery.Copied> copies) {}

    /**
     * @param defaults the settings of all lists
     * @param held the internal names of those that a hold keeps back
     */
    static List<ColumnRow> of(SiteCatalog.Entry entry, ListEntry list, ListEntry defaults, List<String> held) {
        List<Known> known = new ArrayList<>();
        for (List<Discovery.Copied> copies : entry.columns()) {
            SourceColumn first = copies.get(0).source();
            known.add(new Known(
                    first.name(),
                    first.title(),
                    copies.stream()
                            .map(each -> each.source().typeLabel())
                            .distinct()
                            .collect(Collectors.joining(" or ")),
                    copies.stream()
                            .map(Discovery.Copied::source)
                            .flatMap(each -> Stream.of(
                                    each.name(), each.title(), each.id().toString()))
                            .distinct()
                            .toList(),
                    copies.stream()
                            .map(each -> each.source().type().kind())
                            .distinct()
                            .toList(),
                    copies));
        }
        PEOPLE.forEach(person -> known.add(new Known(
                person.getKey(),
                person.getValue(),
                "person",
                List.of(person.getKey(), person.getValue()),
                List.of(ColumnKind.PERSON),
                List.of())));
        List<ColumnRow> rows = new ArrayList<>();
        known.forEach(column -> {
            ColumnRow row = of(column, list, defaults);
            rows.add(row.copied && held.contains(row.name) ? row.waiting(column, list, defaults) : row);
        });
        List<String> allNames =
                known.stream().flatMap(column -> column.names().stream()).toList();
        Stream.concat(list.excluded().stream(), list.masks().keys().stream())
                .distinct()
                .filter(word -> known.stream().noneMatch(column -> column.name().equals(word)))
                .forEach(word -> {
                    boolean isRule = word.contains("*")
                            || Words.find(List.of(word), allNames).isPresent();
                    rows.add(own(
                            word,
                            word,
                            isRule ? "A rule for columns so named" : "No longer in SharePoint",
                            List.of(),
                            List.of(),
                            list));
                });
        return rows;
    }

    private static ColumnRow of(Known column, ListEntry list, ListEntry defaults) {
        ColumnRow own = own(
                column.name(),
                column.title(),
                column.type(),
                column.copies(),
                MaskLabels.suiting(column.kinds()),
                list);
        List<String> included = (list.settings().has("include_columns") ? list : defaults)
                .settings()
                .texts("include_columns");
        Optional<String> leftOut = Words.find(others(list.excluded(), column, defaults.excluded()), column.names())
                .map(word -> "Left out by the rule '" + word + "'")
                .or(() -> Optional.of("Not among the chosen columns")
                        .filter(text -> !included.isEmpty()
                                && !column.copies().isEmpty()
                                && Words.find(included, column.names()).isEmpty()));
        if (leftOut.isPresent()) {
            return own.ruled(false, leftOut.get());
        }
        Settings masks = defaults.masks().withAll(list.masks());
        return Words.find(others(list.masks().keys(), column, defaults.masks().keys()), column.names())
                .filter(word -> own.copied && own.mask.isEmpty())
                .map(word -> own.ruled(own.copied, MaskLabels.label(masks.text(word)) + ", by the rule '" + word + "'"))
                .orElse(own);
    }

    private static List<String> others(List<String> ofList, Known column, List<String> ofAll) {
        return Stream.concat(ofList.stream().filter(word -> !word.equals(column.name())), ofAll.stream())
                .toList();
    }

    private static ColumnRow own(
            String name,
            String title,
            String type,
            List<Discovery.Copied> copies,
            List<String> suiting,
            ListEntry list) {
        String mask = list.masks().text(name);
        List<String> masks = Stream.of(List.of(""), suiting, List.of(mask))
                .flatMap(List::stream)
                .distinct()
                .toList();
        return new ColumnRow(name, title, type, copies, !list.excluded().contains(name), mask, masks, "", false);
    }

    /** Whether a rule leaves it out, whatever its own tick says. */
    public boolean isRuledOut() {
        return !rule.isEmpty() && !copied && !held;
    }

    /** Unless a word that the row's tick does not stand for has released it. */
    private ColumnRow waiting(Known column, ListEntry list, ListEntry defaults) {
        List<String> releasing = new ArrayList<>(others(list.added(), column, defaults.added()));
        releasing.addAll(defaults.settings().withAll(list.settings()).texts("include_columns"));
        return Words.find(releasing, column.names()).isPresent()
                ? this
                : new ColumnRow(name, title, type, copies, list.added().contains(name), mask, masks, rule, true);
    }

    private ColumnRow ruled(boolean stillCopied, String by) {
        return new ColumnRow(name, title, type, copies, stillCopied, mask, masks, by, held);
    }
}
