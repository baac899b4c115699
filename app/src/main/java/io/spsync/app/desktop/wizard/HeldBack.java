package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.engine.Discovery;
import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import java.util.List;

/** What the last run into a draft's destination held back. */
public record HeldBack(List<Held> held) {
    static final HeldBack NONE = new HeldBack(List.of());

    record Asked(Settings store) implements Draft.Question<HeldBack> {
        static Asked of(Choices choices) {
            return new Asked(choices.settings().only("name", "destination", "state"));
        }
    }

    static HeldBack read(Proposals proposals, DraftSnapshot draft) {
        try (OpenCopy copy = proposals.open(proposals.destination(draft)).readCopy()) {
            return new HeldBack(copy.stored().held());
        }
    }

    /** By internal name. */
    List<String> of(SiteCatalog.Entry entry) {
        return held.stream()
                .filter(each -> each.kind() == Held.Kind.COLUMN)
                .filter(each -> entry.plans().stream()
                        .map(Discovery.ListPlan::list)
                        .anyMatch(list -> isSame(list, each.list())))
                .map(Held::name)
                .toList();
    }

    /** A list that was renamed keeps its table, and a config may give a table another name. */
    private static boolean isSame(ListName offered, ListName stored) {
        return offered.siteUrl().equals(stored.siteUrl())
                && (offered.title().equals(stored.title())
                        || (offered.table() != null && offered.table().equals(stored.table())));
    }
}
