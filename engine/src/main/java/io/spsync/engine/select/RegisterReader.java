package io.spsync.engine.select;

import io.spsync.core.ErrorCode;
import io.spsync.core.Nearest;
import io.spsync.core.SyncException;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Item;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Page;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteGroup;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.core.source.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the addresses that a register holds. */
record RegisterReader(Source source, SiteGroup.Register register) {
    /** A hyperlink column declares no type, so it is untyped until a value shows one. */
    private static final Set<ColumnKind> KINDS =
            Set.of(ColumnKind.SHORT_TEXT, ColumnKind.TEXT, ColumnKind.LINK, ColumnKind.UNTYPED);

    /** As its editors wrote them, without the blank ones. */
    List<String> addresses() {
        SourceList list = list(source.site(register.site()));
        Map<UUID, ColumnType> learned = new HashMap<>();
        Optional<List<String>> addresses = Optional.empty();
        while (addresses.isEmpty()) {
            addresses = read(list, learned);
        }
        return addresses.get();
    }

    /** Empty if a value revealed a column's type, which is then added to {@code learned}. */
    private Optional<List<String>> read(SourceList list, Map<UUID, ColumnType> learned) {
        List<SourceColumn> schema = source.columns(list, learned, false);
        ReadPlan plan = new ReadPlan(list, schema, List.of(column(list, schema)), ZoneOffset.UTC, person -> true);
        List<String> addresses = new ArrayList<>();
        try (ListReader reader = source.open(plan, warning -> {})) {
            Page page = null;
            while (page == null || !page.last()) {
                page = reader.list(page == null ? null : page.position());
                if (!learned.keySet().containsAll(page.learned().keySet())) {
                    learned.putAll(page.learned());
                    return Optional.empty();
                }
                for (Item item : page.items()) {
                    String text = text(item.values().get(0));
                    if (text != null && !text.isBlank()) {
                        addresses.add(text.strip());
                    }
                }
            }
        }
        return Optional.of(addresses);
    }

    private SourceList list(Site site) {
        List<SourceList> visible = source.lists(site);
        return visible.stream()
                .filter(list -> list.name().equalsIgnoreCase(register.list()))
                .findFirst()
                .or(() -> source.list(site, register.list()))
                .orElseThrow(() -> new SyncException(
                        ErrorCode.NOT_FOUND,
                        "from_list names the list '" + register.list() + "', and " + site.url()
                                + " has none by that name that this sign-in can see.",
                        Nearest.hint(
                                        register.list(),
                                        visible.stream().map(SourceList::title).toList())
                                + "Check the name, and the grant on that site."));
    }

    private SourceColumn column(SourceList list, List<SourceColumn> schema) {
        String word = register.column();
        SourceColumn column = schema.stream()
                .filter(each -> each.name().equalsIgnoreCase(word))
                .findFirst()
                .or(() -> schema.stream()
                        .filter(each -> each.title().equalsIgnoreCase(word))
                        .findFirst())
                .orElseThrow(() -> SyncException.config(
                        "from_list names the column '" + word + "', which list '" + list.title() + "' does not have.",
                        Nearest.hint(word, ExclusionWord.spellings(schema)) + "Correct the name."));
        if (column.type().multiple() || !KINDS.contains(column.type().kind())) {
            throw SyncException.config(
                    "from_list names the column '" + word + "', whose type is " + column.typeLabel() + ".",
                    "Name a text or hyperlink column that holds the sites' addresses.");
        }
        return column;
    }

    private static @Nullable String text(@Nullable Value value) {
        if (value instanceof Value.Link link) {
            return link.url();
        }
        return value instanceof Value.Text text ? text.text() : null;
    }
}
