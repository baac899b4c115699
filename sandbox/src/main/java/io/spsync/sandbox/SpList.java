package io.spsync.sandbox;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A list or library: its columns, its items and every edit that a user could make to them. */
public final class SpList {
    private static final int GENERATED_ITEMS_CHECKED = 1_000;

    private final ItemVersions versions = new ItemVersions(this);
    final ItemStore store = new ItemStore(versions);
    final ChangeLog changes = new ChangeLog();
    final Switches switches;

    private final Publishing publishing = new Publishing(this);
    private final ItemPermissions permissions = new ItemPermissions(this);
    private final Site site;
    private final Tenant tenant;
    private final UUID id;
    private final UUID uniqueId;
    private final Template template;
    private final ListSchema schema;
    private final Instant created;
    private volatile String name;
    private volatile String title;
    private volatile IntPredicate hidden = itemId -> false;
    private volatile String description = "";

    SpList(Site site, UUID id, String name, String title, Template template) {
        this.site = site;
        this.id = id;
        this.name = name;
        this.title = title;
        this.template = template;
        tenant = site.tenant();
        uniqueId = Ids.guid(site.id() + id);
        switches = new Switches(tenant.switches);
        schema = new ListSchema(id, store);
        created = tenant.now();
    }

    public Site site() {
        return site;
    }

    /** Lists on other sites may have the same id. */
    public UUID id() {
        return id;
    }

    UUID uniqueId() {
        return uniqueId;
    }

    /** The last segment of the URL, which a rename leaves alone. */
    public String name() {
        return name;
    }

    public String title() {
        boolean translated = template == Template.USERS && !switches.is(Switch.UserList.ENGLISH);
        return translated ? "Benutzerinformationsliste" : title;
    }

    public String description() {
        return description;
    }

    public boolean isLibrary() {
        return template == Template.LIBRARY || template == Template.SITE_PAGES;
    }

    public boolean isHidden() {
        return template.hidden;
    }

    Template template() {
        return template;
    }

    Instant created() {
        return created;
    }

    /** Relative to the site, decoded. */
    String folder() {
        return template.parentFolder + name;
    }

    public String url() {
        return site.url() + "/" + Urls.encodePath(folder());
    }

    /** Where Graph serves this list, relative to the version root. */
    public String graphPath() {
        return "/sites/" + site.id() + "/lists/" + id;
    }

    /** Changes the last segment of the URL. The id stays, and delta reports nothing. */
    public SpList moveTo(String newName) {
        return alter(() -> {
            site.requireNoListAt(template.parentFolder + newName);
            name = newName;
        });
    }

    /** What "Copy link" gives, without its query. */
    public String sharingLink() {
        return ShareRoutes.link(this);
    }

    public SpList rename(String newTitle) {
        title = newTitle;
        return this;
    }

    public SpList describe(String newDescription) {
        description = newDescription;
        return this;
    }

    /** Overrides the tenant's switches for this list. */
    public SpList set(Switch... settings) {
        switches.set(settings);
        return this;
    }

    /** Title and the list's own columns, derived ones included. */
    public List<Column> columns() {
        return tenant.locked(schema::all);
    }

    public Column column(String columnName) {
        return tenant.locked(() -> schema.get(columnName));
    }

    public SpList addColumn(String columnName, ColumnSpec spec) {
        return addColumn(columnName, columnName.replace("_x0020_", " "), spec);
    }

    /** A location brings its seven read-only siblings. */
    public SpList addColumn(String columnName, String columnTitle, ColumnSpec spec) {
        return alter(() -> schema.add(columnName, columnTitle, spec, null));
    }

    /** Adds {@code {lookup}_x003a_{shownColumn}}, which shows another column of the lookup's target. */
    public SpList addProjectedLookup(String lookup, String shownColumn) {
        return alter(() -> schema.project(lookup, shownColumn));
    }

    /** Its values go too, and so do its projections or siblings. */
    public SpList removeColumn(String columnName) {
        return alter(() -> schema.remove(columnName));
    }

    /** Keeps the id and the values that convert. With a calculated spec, this is how a formula is edited. */
    public SpList retypeColumn(String columnName, ColumnSpec spec) {
        return alter(() -> schema.retype(columnName, spec));
    }

    /** The same name with a new id and no values. */
    public SpList recreateColumn(String columnName, ColumnSpec spec) {
        return alter(() -> removeColumn(columnName).addColumn(columnName, spec));
    }

    /** Brings a removed column back under its id, with no values, as when a site column is added again. */
    public SpList addColumnAgain(Column removed) {
        return alter(() -> schema.put(removed));
    }

    public SpList retitleColumn(String columnName, String newTitle) {
        return alter(() ->
                schema.describe(columnName, newTitle, schema.get(columnName).description()));
    }

    public SpList describeColumn(String columnName, String text) {
        return alter(() -> schema.describe(columnName, schema.get(columnName).title(), text));
    }

    private SpList alter(Runnable change) {
        tenant.atomically(change);
        return this;
    }

    /** The live items, by id. */
    public List<Item> items() {
        return tenant.locked(() -> store.after(0, Integer.MAX_VALUE));
    }

    public Optional<Item> find(int itemId) {
        return tenant.locked(() -> store.find(itemId));
    }

    public Item item(int itemId) {
        return find(itemId).orElseThrow(() -> new IllegalArgumentException(name + " has no live item " + itemId));
    }

    /** Every value that the item shows, by column name: calculated, projected and location parts too. */
    public Map<String, Value> values(Item item) {
        var values = new LinkedHashMap<String, Value>();
        columns().forEach(column -> column.valueOf(item).ifPresent(value -> values.put(column.name(), value)));
        return values;
    }

    /** Returns the new item's id. */
    public int add(Values values) {
        if (isLibrary()) {
            throw new IllegalStateException(name + " is a library: add to it through files()");
        }
        return add(ItemKind.ITEM, Item.Entry.NONE, values);
    }

    int add(ItemKind kind, Item.Entry entry, Values values) {
        synchronized (tenant.lock) {
            Item.Stamp stamp = admit(values);
            Item item = Item.first(this, store.nextId(), kind, stamp, entry, values.applyTo(Map.of()));
            publish(item);
            return item.id();
        }
    }

    /**
     * Fills an unused list with items 1 to {@code count} that take no memory until edited. The function must give the
     * same values whenever it is called with an id.
     */
    public SpList generate(int count, IntFunction<Values> valuesOfId) {
        if (isLibrary()) {
            throw new IllegalStateException(name + " is a library; only a list can be generated");
        }
        Instant now = tenant.now();
        return alter(() -> {
            IntStream.rangeClosed(1, Math.min(count, GENERATED_ITEMS_CHECKED))
                    .forEach(each -> admit(valuesOfId.apply(each)));
            store.generate(count, itemId -> {
                Values values = valuesOfId.apply(itemId);
                var stamp = new Item.Stamp(now, values.editor().orElse(tenant.administrator()));
                return Item.first(this, itemId, ItemKind.ITEM, stamp, Item.Entry.NONE, values.applyTo(Map.of()));
            });
        });
    }

    /** Columns that the changes do not name keep their values, except append-only text, which goes blank. */
    public void edit(int itemId, Values edits) {
        synchronized (tenant.lock) {
            Item item = item(itemId);
            var kept = new LinkedHashMap<>(item.values());
            kept.keySet().removeIf(column -> schema.get(column).type() == ColumnType.APPEND_ONLY_TEXT);
            Item edited = item.edited(admit(edits), edits.applyTo(kept));
            versions.superseded(item);
            publishing.superseded(item);
            publish(edited);
        }
    }

    /** Checks an edit, and puts everyone it names on the user list. */
    private Item.Stamp admit(Values values) {
        schema.check(values);
        Principal editor = values.editor().orElse(tenant.administrator());
        site.lookupId(editor);
        for (Optional<Value> value : values.changes().values()) {
            if (value.orElse(null) instanceof Value.People people) {
                people.people().forEach(site::lookupId);
            }
        }
        return new Item.Stamp(tenant.now(), editor);
    }

    private void publish(Item item) {
        store.put(item);
        changes.changed(item);
    }

    /** Moves the item, and a folder's descendants, to the recycle bin. */
    public void delete(int itemId) {
        synchronized (tenant.lock) {
            boolean all = switches.is(Switch.FolderDeletes.WITH_DESCENDANTS);
            recycle(itemId).stream().filter(item -> all || item.id() == itemId).forEach(changes::deleted);
        }
    }

    /** A delete that delta never reports. */
    public void deleteUnreported(int itemId) {
        tenant.atomically(() -> recycle(itemId));
    }

    private List<Item> recycle(int itemId) {
        List<Item> gone = files().withDescendants(item(itemId));
        for (Item item : gone) {
            store.remove(item.id());
            changes.forget(item.id());
        }
        store.recycleBin().put(itemId, gone);
        return gone;
    }

    /** The ids that {@link #restore} takes now: an item whose folder is deleted too must wait for the folder. */
    public List<Integer> restorable() {
        return tenant.locked(() -> store.recycleBin().values().stream()
                .map(together -> together.get(0))
                .filter(item -> files().hasRoomFor(item.entry()))
                .map(Item::id)
                .sorted()
                .toList());
    }

    /** Brings back an item, and what was deleted with it, under the old ids and times. */
    public void restore(int itemId) {
        synchronized (tenant.lock) {
            if (!restorable().contains(itemId)) {
                throw new IllegalArgumentException(name + " cannot restore " + itemId + ", only " + restorable());
            }
            boolean sameETag = switches.is(Switch.Restores.SAME_ETAG);
            for (Item item : requireNonNull(store.recycleBin().remove(itemId))) {
                publish(sameETag ? item : item.edited(item.modified(), item.values()));
            }
        }
    }

    /** Keeps the items with these ids from the caller, and shows all others. Delta reports neither. */
    public SpList hide(IntPredicate ids) {
        hidden = ids;
        return this;
    }

    boolean hides(int itemId) {
        return hidden.test(itemId);
    }

    public ItemVersions versions() {
        return versions;
    }

    public Publishing publishing() {
        return publishing;
    }

    /** The next item gets this id, as if those before it had been deleted long ago. */
    public SpList skipToId(int itemId) {
        return alter(() -> store.skipTo(itemId));
    }

    public ItemPermissions permissions() {
        return permissions;
    }

    /** Files and folders. A plain list can have folders too. */
    public FileTree files() {
        return new FileTree(this);
    }

    /** Every delta link and page link handed out so far now answers 410. */
    public void expireCursors() {
        tenant.atomically(changes::expireCursors);
    }

    @Override
    public String toString() {
        return url();
    }
}
