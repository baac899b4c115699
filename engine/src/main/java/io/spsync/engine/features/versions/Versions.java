package io.spsync.engine.features.versions;

import io.spsync.core.source.Item;
import io.spsync.engine.reporting.Findings;
import io.spsync.engine.schema.PendingWork;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListReading;
import io.spsync.engine.sync.PlannedList;
import java.util.List;
import java.util.Optional;

/** Fills the history and the logs, so that one read of an item's versions serves both. */
public final class Versions implements ItemFeature {
    @Override
    public void verifyItems(PlannedList list, ListReading reading, List<Item> items, Findings findings) {
        new VersionCheck(list.target(), list.plan().layout(), reading.mapper().builder())
                .compare(items, reading.reader(), findings, reading.warnings());
    }

    @Override
    public boolean migrate(ListAttempt attempt, PendingWork pending) {
        attempt.state().history().follow(attempt.plan().layout().versioning().recipe());
        return false;
    }

    @Override
    public Optional<Session> start(ListAttempt attempt) {
        return attempt.plan().layout().versionTables().isEmpty()
                ? Optional.empty()
                : Optional.of(new VersionSession(attempt));
    }
}
