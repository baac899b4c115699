package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Titles;
import org.jspecify.annotations.Nullable;

/**
 * A draft at one moment. A page is drawn from one snapshot, and sends its version back.
 *
 * @param query names the draft in a link
 * @param original what the draft is an edit of; null for a new replication
 */
public record DraftSnapshot(
        String query,
        long version,
        Choices choices,
        Titles titles,
        Stage reached,
        @Nullable Proposal original) {
    public boolean isNew() {
        return original == null;
    }

    public String link(String page) {
        return page + query;
    }

    public boolean hasReached(Stage stage) {
        return reached.compareTo(stage) >= 0;
    }

    public String title() {
        if (!choices.title().isEmpty()) {
            return choices.title();
        }
        return SavedReplication.isSample(choices.settings())
                ? "Contoso sample"
                : choices.sites().stream()
                        .map(site -> titles.of(site.address()))
                        .findFirst()
                        .orElse("");
    }

    DraftSnapshot with(Choices other) {
        return new DraftSnapshot(query, version, other, titles, reached, original);
    }
}
