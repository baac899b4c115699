package io.spsync.core.source;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a tenant, and never writes to it. Safe for many threads. Failures are {@code SyncException}s. */
public interface Source extends AutoCloseable {
    /** Who is reading. Another identity may see other rows. */
    String identity();

    Site site(SiteAddress address);

    /** The first page of sites that the words find. Empty when the grant allows no search. */
    Optional<List<Site>> searchSites(String words);

    /**
     * The tenant's sites that pass the test, as far as this sign-in can list them. It may miss some, and show others
     * that are gone. Fails when the grant allows no listing.
     */
    List<ListedSite> allSites(Predicate<Site> wanted);

    /** The sites directly under this one. */
    List<Site> subsites(Site site);

    /** Whether SharePoint says that the site's collection is archived. */
    boolean isArchived(String siteId);

    /** Every list, hidden and system ones too. Empty when access is refused, so it never proves a list gone. */
    List<SourceList> lists(Site site);

    /** One list asked for directly, which works under a grant on that list alone. */
    Optional<SourceList> list(Site site, String idOrTitle);

    /**
     * The list's columns as they are now.
     *
     * @param inferred types worked out earlier for columns that declare none, by column id
     * @param recheck whether to spend a request on confirming those
     */
    List<SourceColumn> columns(SourceList list, Map<UUID, ColumnType> inferred, boolean recheck);

    /**
     * The list's columns as the latest {@link #lists} gave them, without a request; empty if it did not. Nothing
     * guarantees that they are what {@link #columns} gives, so they must be compared with that before they are used.
     */
    default Optional<List<SourceColumn>> listedColumns(SourceList list, Map<UUID, ColumnType> inferred) {
        return Optional.empty();
    }

    /**
     * The site's time zone. Empty when what it tells leaves summer time open.
     *
     * @param known is given back when the site does not answer, so that an outage changes no value
     */
    Optional<ZoneId> timeZone(Site site, @Nullable ZoneId known);

    /** The people of the site's collection by their id there; empty when they cannot be read. */
    Optional<Map<Integer, Person>> people(Site site);

    /**
     * Who may read each item, at {@link Grant#UNITS_AN_ITEM} units each. Items that are gone or refused are left out,
     * and an answer may name too few.
     */
    Map<Integer, List<Grant>> grants(SourceList list, List<Integer> ids, Consumer<String> warnings);

    /**
     * Which of the items are published. It costs a unit each.
     *
     * @param moderated whether the list is known to have content approval, so that an item without a verdict is left out
     */
    PublishedItems published(SourceList list, List<Integer> ids, boolean moderated);

    ListReader open(ReadPlan plan, Consumer<String> warnings);

    /** What has been spent since this source was made. */
    Usage usage();

    /** How far this machine's clock was ahead of the tenant's at the last reply. Zero if that is not known. */
    default Duration clockError() {
        return Duration.ZERO;
    }

    @Override
    void close();
}
