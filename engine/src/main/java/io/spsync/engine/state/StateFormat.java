package io.spsync.engine.state;

import static io.spsync.engine.state.Codec.FLAG;
import static io.spsync.engine.state.Codec.INT;
import static io.spsync.engine.state.Codec.TEXT;
import static io.spsync.engine.state.Codec.object;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.jr.ob.JSON;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Person;
import io.spsync.engine.Event;
import io.spsync.engine.KnownSite;
import io.spsync.engine.ListName;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.UncopiedList;
import io.spsync.engine.state.AdoptionJournal.NewName;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.Codec.Keys;
import io.spsync.engine.state.Folders.Folder;
import io.spsync.engine.state.HistoryState.Ended;
import io.spsync.engine.state.MappedColumn.Status;
import io.spsync.engine.state.Membership.RowId;
import io.spsync.engine.state.OwedWork.Kind;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The JSON of every state record. Each string here is stored in users' destinations, so never change or remove one. An
 * absent key keeps its default, which must be right for a state that an earlier release wrote. Unknown keys are ignored.
 */
public final class StateFormat {
    static final Codec<List<String>> TEXTS = TEXT.list();
    static final Codec<Map<String, String>> TEXT_BY_KEY = TEXT.map();
    private static final Codec<UUID> ID = new Codec<>(json -> UUID.fromString((String) json), UUID::toString);

    private static final Codec<ColumnKind> KIND = Codec.word(ColumnKind.values(), kind -> switch (kind) {
        case SHORT_TEXT -> "SHORT_TEXT";
        case TEXT -> "TEXT";
        case NUMBER -> "NUMBER";
        case CURRENCY -> "CURRENCY";
        case BOOLEAN -> "BOOLEAN";
        case DATE -> "DATE";
        case DATE_TIME -> "DATE_TIME";
        case LOOKUP -> "LOOKUP";
        case PERSON -> "PERSON";
        case LINK -> "LINK";
        case LOCATION -> "LOCATION";
        case TERM -> "TERM";
        case JSON -> "JSON";
        case UNTYPED -> "UNTYPED";
    });

    private static final Codec<Status> STATUS = Codec.word(Status.values(), status -> switch (status) {
        case COPIED -> "COPIED";
        case RETIRED -> "RETIRED";
        case ERASING -> "ERASING";
        case ERASED -> "ERASED";
    });

    private static final Codec<Ended> ENDED = Codec.word(Ended.values(), ended -> switch (ended) {
        case NONE -> "NONE";
        case DELETED_ITEMS -> "DELETED_ITEMS";
        case ALL_ITEMS -> "ALL_ITEMS";
    });

    private static final ColumnType NO_TYPE = ColumnType.single(ColumnKind.UNTYPED);
    private static final Codec<ColumnType> TYPE = object(
            () -> NO_TYPE,
            (k, type) -> new ColumnType(k.of("kind", type.kind(), KIND), k.of("multiple", type.multiple())));

    private static final Codec<Lineage> LINEAGE = object(
            () -> Lineage.NONE,
            (k, lineage) -> new Lineage(
                    k.of("inputs", lineage.inputs()),
                    k.of("digest", lineage.digest()),
                    k.optional("returned", lineage.returned() ? true : null, FLAG) != null));

    private static final Codec<MappedColumn> COLUMN = object(
            () -> new MappedColumn(new UUID(0, 0), "", "", NO_TYPE, "", "", 1, List.of(), Status.COPIED, null),
            (k, column) -> new MappedColumn(
                    k.of("id", column.id(), ID),
                    k.of("sourceName", column.sourceName()),
                    k.of("title", column.title()),
                    k.of("type", column.type(), TYPE),
                    k.of("recipe", column.recipe()),
                    k.of("stem", column.stem()),
                    k.of("version", column.version()),
                    k.of("names", column.names()),
                    k.of("status", column.status(), STATUS),
                    k.optional("lineage", column.lineage(), LINEAGE)));

    private static final Codec<Mask> MASK = Codec.word(Mask.values(), mask -> switch (mask) {
        case HASH -> "HASH";
        case LAST4 -> "LAST4";
        case YEAR -> "YEAR";
        case MONTH -> "MONTH";
    });

    private static final Codec<Masking.Stage> MASK_STAGE = Codec.word(Masking.Stage.values(), stage -> switch (stage) {
        case PREPARING -> "PREPARING";
        case CONVERTING -> "CONVERTING";
        case APPLIED -> "APPLIED";
        case REMOVED -> "REMOVED";
    });

    private static final Codec<Masking> MASKING = object(
            () -> new Masking(Mask.HASH, true, Masking.Stage.PREPARING, false),
            (k, masking) -> new Masking(
                    k.of("mask", masking.mask(), MASK),
                    k.of("own", masking.own()),
                    k.of("stage", masking.stage(), MASK_STAGE),
                    k.of("mixed", masking.mixed())));

    private static final Codec<List<Holding.Named>> NAMED = Codec.<Holding.Named>object(
                    () -> new Holding.Named("", "", ""),
                    (k, each) -> new Holding.Named(
                            k.of("id", each.id()), k.of("name", each.name()), k.of("title", each.title())))
            .list();

    private static final Codec<Holding> HOLDING = object(
            () -> Holding.NOTHING,
            (k, held) -> new Holding(
                    k.of("columns", held.columns(), NAMED),
                    k.of("emptied", held.emptied()),
                    k.of("textless", held.textless())));

    private static final Codec<Withheld> WITHHELD = object(
            () -> Withheld.NOTHING,
            (k, withheld) -> new Withheld(
                    k.of("sources", withheld.sources()),
                    k.of("textless", withheld.textless()),
                    k.of("standard", withheld.standard()),
                    k.of("erasing", withheld.erasing()),
                    holding(k, withheld.holding()),
                    new Masks(k.unlessEmpty("masks", withheld.masks().all(), MASKING))));

    private static final Codec<RowId> ROW_ID = object(
            () -> new RowId("", "", 0),
            (k, id) -> new RowId(
                    k.of("column", id.column()),
                    k.of("targetList", id.targetList()),
                    k.of("targetSource", id.targetSource())));

    private static final Codec<Membership> MEMBERSHIP = object(
            () -> new Membership("", 0, 0, Map.of()),
            (k, member) -> new Membership(
                    k.of("owner", member.owner()),
                    k.of("sourceId", member.sourceId()),
                    k.of("generation", member.generation()),
                    k.of("rowIds", member.rowIds(), ROW_ID.map())));

    private static final Codec<ZoneId> ZONE = new Codec<>(json -> ZoneId.of((String) json), ZoneId::getId);

    private static final Codec<Mapping> MAPPING = object(
            () -> Mapping.empty("", ""),
            (k, mapping) -> new Mapping(
                    k.of("table", mapping.table()),
                    k.of("view", mapping.view()),
                    k.of("columns", mapping.columns(), COLUMN.list()),
                    k.of("inferred", mapping.inferred(), TYPE.map()),
                    k.of("matched", mapping.matched(), TEXTS.map()),
                    k.of("displayNames", mapping.displayNames()),
                    k.of("formerTables", mapping.formerTables()),
                    featureTables(k, mapping.features()),
                    k.of("withheld", mapping.withheld(), WITHHELD),
                    k.optional("membership", mapping.membership(), MEMBERSHIP),
                    k.optional("localZone", mapping.localZone(), ZONE)));

    private static final Codec<SiteOrigin> ORIGIN = object(
            () -> new SiteOrigin("", "", "", "", ""),
            (k, origin) -> new SiteOrigin(
                    k.of("siteId", origin.siteId()),
                    k.of("firstUrl", origin.firstUrl()),
                    k.of("entry", origin.entry()),
                    k.of("pasted", origin.pasted()),
                    k.of("group", origin.group())));

    private static final Codec<KnownSite.State> SITE_STATE =
            Codec.word(KnownSite.State.values(), state -> switch (state) {
                case ACTIVE -> "ACTIVE";
                case DELETED -> "DELETED";
                case ARCHIVED -> "ARCHIVED";
                case REFUSED -> "REFUSED";
                case REMOVED -> "REMOVED";
                case RETIRED -> "RETIRED";
            });

    static final Codec<GroupMember> GROUP_MEMBER = object(
            () -> new GroupMember("", "", List.of(""), "", List.of(), "", KnownSite.State.ACTIVE, 0),
            (k, member) -> new GroupMember(
                    k.of("group", member.group()),
                    k.of("siteId", member.siteId()),
                    k.of("urls", member.urls()),
                    k.of("title", member.title()),
                    k.of("names", member.names()),
                    k.of("parent", member.parent()),
                    k.of("state", member.state(), SITE_STATE),
                    k.of("lastSeen", member.lastSeen())));

    public static final Codec<List<UncopiedList>> UNCOPIED = Codec.<UncopiedList>object(
                    () -> new UncopiedList(new ListName("", "", null), ""),
                    (k, each) -> new UncopiedList(
                            new ListName(
                                    k.of("siteUrl", each.list().siteUrl()),
                                    k.of("title", each.list().title()),
                                    k.optional("table", each.list().table(), Codec.TEXT),
                                    k.of("combined", each.list().combined())),
                            k.of("failure", each.failure())))
            .list();

    static final Codec<String> RETIRED_SITE = object(() -> "", (k, url) -> k.of("url", url));

    private static final Codec<Person> PERSON = object(
            () -> new Person("", "", null, false),
            (k, person) -> new Person(
                    k.of("login", person.login()),
                    k.of("displayName", person.displayName()),
                    k.optional("email", person.email(), TEXT),
                    k.of("group", person.group())));

    private static final Codec<Folder> FOLDER = object(
            () -> new Folder("", false),
            (k, folder) -> new Folder(k.of("path", folder.path()), k.of("deleted", folder.deleted())));

    public static final Codec<ListState> LIST = object(ListState::new, StateFormat::list);

    public static final Codec<EmbeddingState> EMBEDDINGS = object(EmbeddingState::new, StateFormat::embeddings);

    public static final Codec<Claim> CLAIM = object(
            () -> new Claim("", "", "", "", "", false),
            (k, claim) -> new Claim(
                    k.of("name", claim.name()),
                    k.of("owner", claim.owner()),
                    k.of("replication", claim.replication()),
                    k.of("title", claim.title()),
                    k.of("siteUrl", claim.siteUrl()),
                    k.of("view", claim.view())));

    public static final Codec<KnownPeople> PEOPLE = object(
            KnownPeople::none,
            (k, known) -> new KnownPeople(
                    k.of("people", known.people(), PERSON.map()),
                    k.of("former", known.former(), PERSON.map()),
                    new TreeMap<>(k.unlessEmpty("pseudonyms", known.pseudonyms(), ID))));

    public static final Codec<SharedSchema> SHARED = object(
            () -> SharedSchema.empty("", ""),
            (k, schema) -> new SharedSchema(
                    k.of("names", schema.names(), MAPPING),
                    k.of("rowIds", schema.rowIds()),
                    k.of("describers", schema.describers()),
                    k.of("made", schema.made(), TEXTS.map()),
                    k.of("generation", schema.generation()),
                    k.of("hidden", schema.hidden(), Codec.LONG.list()),
                    k.of("vectorSizes", schema.vectorSizes(), INT.list()),
                    k.of("presentation", schema.presentation(), object(Presentation::new, (keys, shown) -> {
                        presentation(keys, shown);
                        return shown;
                    }))));

    /** The digests of the lists in a block of {@link SourceIds}. */
    static final Codec<List<UUID>> IDS = object(List::of, (k, lists) -> k.of("lists", lists, ID.list()));

    /** The ids in {@code sp_users} that may no longer be needed. */
    public static final Codec<List<UUID>> UNUSED_PEOPLE = object(List::of, (k, ids) -> k.of("ids", ids, ID.list()));

    public static final Codec<List<String>> RESET_REMNANTS =
            object(List::of, (k, tables) -> k.of("tables", tables, TEXTS));

    static final Codec<ErasureRecord> ERASURES = object(ErasureRecord::new, (k, record) -> {
        record.salt = k.of("salt", record.salt);
        record.hashes.addAll(k.of("hashes", List.copyOf(record.hashes)));
        record.accounts.putAll(k.of("accounts", record.accounts));
        record.pending = k.of("pending", record.pending);
        record.remnants = k.of("remnants", record.remnants);
        pending(k, record.events);
        return record;
    });

    public static final Codec<SlowClock> SLOW_CLOCK = object(
            () -> SlowClock.NEVER,
            (k, slow) -> new SlowClock(k.of("from", slow.from()), k.of("to", slow.to()), k.of("lag", slow.lag())));

    /** By item id. */
    static final Codec<Map<String, Folder>> FOLDERS =
            object(TreeMap::new, (k, folders) -> k.of("folders", folders, FOLDER.map()));

    /** By a word in lower case, the internal names of columns or the ids of lists. */
    static final Codec<Map<String, List<String>>> MATCHED_WORDS =
            object(Map::of, (k, words) -> k.of("words", words, TEXTS.map()));

    private static final Event NO_EVENT = new Event(
            new UUID(0, 0),
            Instant.EPOCH,
            Event.Kind.RECORD_STARTED,
            "",
            null,
            null,
            null,
            null,
            null,
            "",
            new Event.Actor("", "", null));

    private static final Codec<Event> EVENT = object(
            () -> NO_EVENT,
            (k, event) -> new Event(
                    UUID.fromString(k.of("id", event.id().toString())),
                    Instant.ofEpochMilli(k.of("at", event.at().toEpochMilli())),
                    k.of("kind", event.kind(), Codec.word(Event.Kind.values(), Event.Kind::word)),
                    k.of("replication", event.replication()),
                    k.optional("siteUrl", event.siteUrl(), TEXT),
                    k.optional("list", event.list(), TEXT),
                    k.optional("table", event.table(), TEXT),
                    k.optional("column", event.column(), TEXT),
                    k.optional("rows", event.rows(), Codec.LONG),
                    k.of("detail", event.detail()),
                    new Event.Actor(
                            k.of("account", event.by().account()),
                            k.of("host", event.by().host()),
                            k.optional("identity", event.by().signIn(), TEXT))));

    private static final Codec<RunSetups.Setup> SETUP = object(
            () -> new RunSetups.Setup("", 0, "", Map.of()),
            (k, setup) -> new RunSetups.Setup(
                    k.of("origin", setup.origin()),
                    k.of("shard", setup.shard()),
                    k.of("identity", setup.signIn()),
                    k.of("settings", setup.settings())));

    public static final Codec<RunSetups> SETUPS = object(
            RunSetups::none,
            (k, known) -> new RunSetups(k.of("setups", known.setups(), SETUP.list()), pending(k, known.events())));

    public static final Codec<HeldLists> HELD_LISTS = object(
            HeldLists::none,
            (k, site) -> new HeldLists(
                    k.of("siteId", site.siteId()),
                    k.of("siteUrl", site.siteUrl()),
                    k.of("origin", site.origin()),
                    k.of("lists", site.lists(), NAMED),
                    pending(k, site.events())));

    static final Codec<NewName> NEW_NAME = object(
            () -> new NewName("", "", ""),
            (k, renaming) -> new NewName(
                    k.of("from", renaming.from()), k.of("to", renaming.to()), k.of("eventId", renaming.eventId())));

    /** As the state of a list that has nothing else. */
    private static final Codec<ListIdentity> IDENTITY =
            new Codec<>(json -> LIST.read.apply(json).identity(), identity -> {
                ListState state = new ListState();
                state.identify(identity);
                return LIST.write.apply(state);
            });

    static final Codec<Succession> SUCCESSION = object(
            () -> new Succession(ListIdentity.NONE, ListIdentity.NONE, Map.of(), Map.of(), Map.of(), false),
            (k, step) -> new Succession(
                    k.of("from", step.from(), IDENTITY),
                    k.of("to", step.to(), IDENTITY),
                    k.of("columnIds", step.columnIds()),
                    k.of("columnNames", step.columnNames()),
                    k.of("lookupOffsets", step.lookupOffsets(), INT.map()),
                    k.of("removesRows", step.removesRows())));

    static final Codec<MigrationMarker> MIGRATION = object(
            () -> new MigrationMarker("", Map.of(), List.of()),
            (k, marker) -> new MigrationMarker(
                    k.of("source", marker.source()), k.of("tables", marker.tables()), k.of("views", marker.views())));

    public static final Codec<NameChanges> NAME_CHANGES = object(
            () -> new NameChanges("", Map.of(), Map.of(), false),
            (k, changes) -> new NameChanges(
                    k.of("table", changes.table()),
                    k.of("columns", changes.columns()),
                    k.of("children", changes.children()),
                    k.of("begun", changes.begun())));

    /** The keys of a state record under which SharePoint's and the config's words stand, which may look like a name. */
    public static final Set<String> NOT_NAMES = Set.of(
            "name", "sourceName", "title", "stem", "tableStem", "selector", "matched", "sources", "textless", "inputs");

    private StateFormat() {}

    private static ListState list(Keys k, ListState state) {
        ListIdentity identity = state.identity();
        state.identify(new ListIdentity(
                k.of("siteId", identity.siteId()),
                k.of("siteUrl", identity.siteUrl()),
                k.of("listId", identity.listId()),
                k.of("name", identity.name()),
                k.of("title", identity.title()),
                k.of("listUrl", identity.listUrl()),
                k.of("selector", identity.selector()),
                k.of("tableStem", identity.tableStem()),
                k.optional("origin", identity.origin(), ORIGIN)));
        AppliedSettings settings = state.settings();
        state.adopt(new AppliedSettings(
                k.of("zone", settings.zone()),
                k.of("identity", settings.signIn()),
                k.of("hardDeletes", settings.hardDeletes()),
                k.of("configOrigin", settings.configOrigin()),
                k.of("configDigest", settings.configDigest())));
        state.adopt(k.of("mapping", state.mapping(), MAPPING));
        state.restore(
                cursor(k, state.cursor()), k.of("evidence", state.evidence().entries()));
        state.followLookupsFrom(k.of("lookupCursors", state.lookupCursors()));
        state.noteColumns(k.of("columnsDigest", state.columnsDigest()));
        state.noteMaskKey(k.optional("maskKeyCheck", state.maskKeyCheck(), TEXT));
        state.followErasures(k.of("erasures", state.erasures()));
        if (k.of("retired", state.isRetired())) {
            state.retire();
        }
        if (k.of("guessesChecked", state.guessesChecked())) {
            state.markGuessesChecked();
        }
        owed(k, state.owed());
        contents(k, state.contents());
        presentation(k, state.presentation());
        times(k, state.times());
        pending(k, state.events());
        k.part("visibility", state.visibility(), StateFormat::visibility);
        state.markRenaming(k.optional("renaming", state.isBeingRenamed() ? true : null, Codec.FLAG) != null);
        k.part("largeItems", state.largeItems(), StateFormat::largeItems);
        k.part("retention", state.retention(), StateFormat::retention);
        k.part("permissions", state.permissions(), StateFormat::permissions);
        k.part("history", state.history(), StateFormat::history);
        state.owedItems.putAll(k.unlessEmpty("owedItems", state.owedItems, OwedItems.AS_BITMAP));
        return state;
    }

    private static FeatureTables featureTables(Keys k, FeatureTables tables) {
        return new FeatureTables(
                k.optional("permissions", tables.permissions(), TEXT),
                k.optional("history", tables.history(), TEXT),
                k.of("formerHistories", tables.formerHistories()),
                k.of("logs", tables.logs()),
                k.unlessEmpty("featureTables", tables.others(), TEXT));
    }

    private static ReadCursor cursor(Keys k, ReadCursor cursor) {
        String position = k.optional("position", cursor.position(), TEXT);
        boolean fullRead = k.of("readingAll", cursor.ofFullRead());
        boolean midRead = k.of("midRead", cursor.midRead());
        return ReadCursor.at(position, fullRead, midRead);
    }

    private static void owed(Keys k, OwedWork owed) {
        for (Kind kind : Kind.values()) {
            String key = switch (kind) {
                case EVOLVE -> "owesEvolve";
                case REREAD -> "owesReread";
                case DAILY_REREAD -> "owesDailyReread";
                case SWEEP -> "owesSweep";
                case PURGE -> "owesPurge";
                case PATH_CHECK -> "owesPathCheck";
                case RELOCATION -> "owesRelocation";
            };
            owed.set(kind, k.of(key, owed.has(kind)));
        }
        owed.expunge = k.optional("owesExpunge", owed.expunge, FLAG);
        owed.sweepBaseId = k.of("sweepBaseId", owed.sweepBaseId);
        owed.movedFolders = k.of("movedFolders", owed.movedFolders);
        owed.formerPaths = k.of("formerPaths", owed.formerPaths);
    }

    private static void contents(Keys k, TableContents contents) {
        contents.highestId = k.of("highestId", contents.highestId);
        contents.filledTables = k.of("filledTables", contents.filledTables);
        contents.trimmedTables = k.of("trimmedTables", contents.trimmedTables);
        contents.issuesGeneration = k.of("issuesGeneration", contents.issuesGeneration);
        contents.hasIssues = k.of("hasIssues", contents.hasIssues);
        contents.formerLists = k.unlessEmpty("formerLists", contents.formerLists, INT);
    }

    private static void presentation(Keys k, Presentation shown) {
        shown.viewColumns = k.of("viewColumns", shown.viewColumns);
        shown.viewDigest = k.of("viewDigest", shown.viewDigest);
        shown.commentsDigest = k.of("commentsDigest", shown.commentsDigest);
        shown.ownComments = k.of("ownComments", shown.ownComments, INT.list().map());
    }

    private static void times(Keys k, CheckTimes times) {
        for (Check check : Check.values()) {
            String key = switch (check) {
                case CURRENT -> "checkedAt";
                case CHANGED -> "changedAt";
                case IDS -> "reconciledAt";
                case TYPES -> "typesCheckedAt";
                case LOOKUPS -> "lookupsCheckedAt";
                case VALUES -> "valuesCheckedAt";
                case EVIDENCE -> "evidenceSharedAt";
            };
            times.mark(check, k.of(key, times.last(check)));
        }
    }

    private static PermissionState permissions(Keys k, PermissionState state) {
        state.owed = k.of("owed", state.owed, OwedItems.AS_ARRAY);
        state.dueAt = k.of("dueAt", state.dueAt);
        state.dueBefore = k.of("dueBefore", state.dueBefore);
        state.lapsesAt = k.of("lapsesAt", state.lapsesAt);
        state.formerTablesChecked = k.of("formerTablesChecked", state.formerTablesChecked);
        state.readersSee = k.of("readersSee", state.readersSee);
        state.namesAuthors = k.of("namesAuthors", state.namesAuthors);
        return state;
    }

    private static HistoryState history(Keys k, HistoryState state) {
        state.kept = k.of("kept", state.kept);
        state.recipe = k.of("recipe", state.recipe);
        state.ended = k.of("ended", state.ended, ENDED);
        state.owed = k.of("owed", state.owed, OwedItems.AS_BITMAP);
        state.failing = k.of("failing", state.failing, OwedItems.AS_BITMAP);
        return state;
    }

    private static EmbeddingState embeddings(Keys k, EmbeddingState state) {
        state.model = k.of("model", state.model);
        state.dimensions = k.of("dimensions", state.dimensions);
        state.sizes = k.of("sizes", state.sizes, INT.list());
        state.sharedSizes = k.of("sharedSizes", state.sharedSizes);
        state.sources = k.of("sources", state.sources);
        state.recipe = k.of("recipe", state.recipe);
        state.matched = k.of("matched", state.matched);
        state.owed = k.of("owed", state.owed, OwedItems.AS_BITMAP);
        return state;
    }

    private static Visibility visibility(Keys k, Visibility visibility) {
        visibility.showedNothing = k.of("showedNothing", visibility.showedNothing);
        visibility.wholeSite = k.optional("wholeSite", visibility.wholeSite, FLAG);
        visibility.missing = k.of("missing", visibility.missing);
        visibility.missingSince = k.of("missingSince", visibility.missingSince);
        visibility.rechecked = k.of("rechecked", visibility.rechecked);
        return visibility;
    }

    private static RetentionState retention(Keys k, RetentionState state) {
        state.days = k.of("days", state.days);
        state.oldest = k.of("oldest", state.oldest);
        state.purgedAt = k.of("purgedAt", state.purgedAt);
        state.unfinished = k.of("unfinished", state.unfinished);
        return state;
    }

    private static LargeItems largeItems(Keys k, LargeItems large) {
        large.byLength = k.of("byLength", large.byLength);
        return large;
    }

    /** Fills it in place. An outbox that holds nothing is not written. */
    private static PendingEvents pending(Keys k, PendingEvents outbox) {
        boolean blank = outbox.isBlank();
        outbox.events = requireNonNullElse(k.optional("events", blank ? null : outbox.events, EVENT.list()), List.of());
        outbox.underWay = requireNonNullElse(
                k.optional("eventsUnderWay", blank ? null : outbox.underWay, TEXT.list()), List.of());
        return outbox;
    }

    /** It is not written while nothing is held. */
    private static Holding holding(Keys k, Holding held) {
        return requireNonNullElse(
                k.optional("holding", held.equals(Holding.NOTHING) ? null : held, HOLDING), Holding.NOTHING);
    }
}
