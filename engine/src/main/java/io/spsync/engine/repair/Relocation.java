package io.spsync.engine.repair;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.SourceList;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.rows.ColumnWriter;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.TableNames;
import io.spsync.engine.state.Folders;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.sync.ListAttempt;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Carries a list's new address, or its site's, into all that is stored of it. Graph reports no item for a move. */
public final class Relocation {
    private final ListAttempt attempt;
    private final ListState state;
    private final SourceList list;

    public Relocation(ListAttempt attempt) {
        this.attempt = attempt;
        this.state = attempt.state();
        this.list = attempt.selected().list();
    }

    public void follow() {
        String url = Texts.clean(list.url());
        String siteUrl = Texts.clean(list.site().url());
        boolean unrecorded = state.identity().listUrl().isEmpty();
        boolean holdsFiles = list.library() && !attempt.startedEmpty();
        Set<String> formerPaths =
                holdsFiles && !state.identity().listUrl().equals(url) ? strayPaths() : new TreeSet<>();
        if (!unrecorded && !state.identity().listUrl().equals(url)) {
            formerPaths.add(MovedAddresses.pathOf(state.identity().listUrl()));
        }
        String formerSite = state.identity().siteUrl();
        state.identify(state.identity().movedTo(siteUrl, url));
        if (!formerPaths.isEmpty() || !formerSite.equals(siteUrl)) {
            attempt.decided("Read every item again, as the list has a new address.");
            // Links in the items' own columns may have changed too, and only SharePoint knows how.
            state.oweRereadFromStart();
            state.owed().oweRelocation(formerPaths);
            if (!formerSite.startsWith("https://" + list.site().host())) {
                // The cursors name the site by an id that starts with the old host.
                state.resetCursor();
                state.followLookupsFrom(Map.of());
            }
            attempt.committer().saveAfter(List.of(), claims());
            attempt.stats().warn("The list is now at " + url + ", so its addresses are updated and it is read again.");
        } else if (unrecorded && holdsFiles) {
            attempt.committer().save();
        }
        if (state.owed().has(Kind.RELOCATION)) {
            rewrite(holdsFiles);
        }
    }

    /** Deleted files cannot be read again, so the stored addresses are changed in place. */
    private void rewrite(boolean holdsFiles) {
        MovedAddresses addresses = new MovedAddresses(state.owed().formerPaths(), list);
        if (holdsFiles) {
            Table files = files();
            RowBuilder rows = new RowBuilder(
                    attempt.items(), attempt.destination().capabilities().values());
            ColumnWriter urls = rows.writer(files, StandardColumns.FILE_URL, ColumnKind.TEXT);
            ColumnWriter paths = rows.writer(files, StandardColumns.FOLDER_PATH, ColumnKind.TEXT);
            UnaryOperator<Row> move = row -> {
                String url = row.get(files.indexOf(StandardColumns.FILE_URL), String.class);
                String folder = row.get(files.indexOf(StandardColumns.FOLDER_PATH), String.class);
                rows.startItem(ItemTable.idOf(row));
                return ItemTable.withKeyOf(
                        row,
                        files,
                        url == null ? null : urls.cell(addresses.url(url)),
                        folder == null ? null : paths.cell(addresses.path(folder)));
            };
            attempt.items().rewrite(files, move, attempt.patching(files));
        }
        Folders folders = attempt.folders();
        folders.repath(addresses::path);
        state.owed().relocated(addresses::path);
        attempt.committer().saveAfter(List.of(), folders.changes());
    }

    /** Where the library was, by its rows. The state lacks a place that it moved to in the middle of a run. */
    private Set<String> strayPaths() {
        Set<String> paths = new TreeSet<>();
        String present = Texts.clean(list.path());
        String name = "/" + state.identity().name() + "/";
        Consumer<String> note = path -> {
            int at = ServerPaths.within(path, present) ? -1 : (path + "/").indexOf(name);
            if (at >= 0) {
                paths.add(path.substring(0, at + name.length() - 1));
            }
        };
        Table files = files();
        attempt.items().scan(files, row -> {
            Optional.ofNullable(row.get(files.indexOf(StandardColumns.FILE_URL), String.class))
                    .map(url -> ServerPaths.decode(MovedAddresses.pathOf(url)))
                    .filter(path -> !path.contains(MovedAddresses.VIEWER))
                    .ifPresent(note);
            Optional.ofNullable(row.get(files.indexOf(StandardColumns.FOLDER_PATH), String.class))
                    .ifPresent(note);
        });
        return paths;
    }

    private Table files() {
        return attempt.main().select(List.of(StandardColumns.FILE_URL, StandardColumns.FOLDER_PATH));
    }

    private List<StateChange> claims() {
        return attempt.context().store().claims().stream()
                .filter(stored ->
                        stored.value().owner().equals(attempt.selected().key().path()))
                .map(stored -> stored.with(TableNames.claim(
                                attempt.selected(),
                                stored.value().name(),
                                stored.value().view()))
                        .change())
                .toList();
    }
}
