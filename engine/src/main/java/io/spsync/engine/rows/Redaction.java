package io.spsync.engine.rows;

import io.spsync.core.source.Item;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.LookupChanges;
import io.spsync.core.source.Page;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Value;
import io.spsync.core.source.Version;
import io.spsync.core.source.VersionPage;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.Holding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of all that a reader gives what the config excludes but Graph sends with every item: the standard columns'
 * values, the texts of lookups, and values that would reveal a held column. So nothing further on can store them, or the
 * people whom they name.
 */
public final class Redaction implements ListReader {
    private static final Value.PersonRef NOBODY = new Value.PersonRef(0, null, null);

    private final ListReader reader;
    private final Layout layout;
    private final int[] textless;
    private final int[] emptied;

    private Redaction(ListReader reader, Layout layout, int[] textless, int[] emptied) {
        this.emptied = emptied;
        this.reader = reader;
        this.layout = layout;
        this.textless = textless;
    }

    /** The reader itself, where there is nothing to take out. */
    public static ListReader of(ListReader reader, Layout layout, Holding holding) {
        List<SourceColumn> columns = layout.sources();
        int[] textless = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).lookup() != null && !columns.get(i).hasLookupText())
                .toArray();
        int[] emptied = IntStream.range(0, columns.size())
                .filter(i -> holding.emptied().contains(columns.get(i).name()))
                .toArray();
        return textless.length + emptied.length == 0 && layout.omitted().isEmpty()
                ? reader
                : new Redaction(reader, layout, textless, emptied);
    }

    @Override
    public Page read(@Nullable String position) {
        return redacted(reader.read(position));
    }

    @Override
    public Page list(@Nullable String position) {
        return redacted(reader.list(position));
    }

    @Override
    public boolean readsSingly() {
        return reader.readsSingly();
    }

    @Override
    public boolean isCheckpoint(String position) {
        return reader.isCheckpoint(position);
    }

    @Override
    public void ids(IntConsumer visitor) {
        reader.ids(visitor);
    }

    @Override
    public void fetch(List<Integer> ids, Consumer<Page> visitor) {
        reader.fetch(ids, page -> visitor.accept(redacted(page)));
    }

    @Override
    public VersionPage versions(List<Integer> ids) {
        VersionPage page = reader.versions(ids);
        Map<Integer, List<Version>> versions = new TreeMap<>();
        page.versions()
                .forEach((id, retained) ->
                        versions.put(id, retained.stream().map(this::redacted).toList()));
        return new VersionPage(page.ids(), versions, page.failed(), page.bytes());
    }

    @Override
    public LookupChanges followLookups(Map<UUID, String> cursors) {
        return reader.followLookups(cursors);
    }

    @Override
    public Supplier<Set<Integer>> watch() {
        return reader.watch();
    }

    @Override
    public void close() {
        reader.close();
    }

    private Page redacted(Page page) {
        return new Page(
                page.items().stream().map(this::redacted).toList(),
                page.deleted(),
                page.position(),
                page.last(),
                page.bytes(),
                page.surprises(),
                page.learned());
    }

    private Item redacted(Item item) {
        Item.File file = item.file();
        return new Item(
                item.id(),
                item.etag(),
                unless(StandardColumns.CREATED, item.created()),
                unless(StandardColumns.MODIFIED, item.modified()),
                unless(StandardColumns.AUTHOR_ID, item.author()),
                unless(StandardColumns.EDITOR_ID, item.editor()),
                unless(StandardColumns.CONTENT_TYPE, item.contentType()),
                item.folder(),
                item.location(),
                file == null
                        ? null
                        : new Item.File(file.url(), unless(StandardColumns.FILE_SIZE, file.size()), file.hash()),
                redacted(item.values()));
    }

    private Version redacted(Version version) {
        return new Version(
                version.major(),
                version.minor(),
                unless(HistoryColumns.VALID_FROM, version.saved()),
                layout.omits(StandardColumns.EDITOR_ID) ? NOBODY : version.editor(),
                version.approved(),
                redacted(version.values()));
    }

    private List<@Nullable Value> redacted(List<@Nullable Value> values) {
        List<@Nullable Value> kept = new ArrayList<>(values);
        for (int i : textless) {
            Value value = kept.get(i);
            kept.set(i, value == null ? null : withoutText(value));
        }
        for (int i : emptied) {
            kept.set(i, null);
        }
        return kept;
    }

    private static Value withoutText(Value value) {
        if (value instanceof Value.Many many) {
            return new Value.Many(
                    many.elements().stream().map(Redaction::withoutText).toList());
        }
        if (value instanceof Value.Flawed flawed) {
            Value salvage = flawed.salvage();
            return new Value.Flawed(salvage == null ? null : withoutText(salvage), "", flawed.reason());
        }
        return value instanceof Value.Lookup lookup ? new Value.Lookup(lookup.id(), null) : value;
    }

    private <T> @Nullable T unless(String omitted, @Nullable T value) {
        return layout.omits(omitted) ? null : value;
    }
}
