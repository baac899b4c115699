package io.spsync.testkit.sync;

import io.spsync.core.destination.Destination;
import io.spsync.engine.Migration;
import io.spsync.engine.MigrationReport;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.TableProgress;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SpList;
import io.spsync.testkit.store.StoreFixture;
import java.util.List;

/** Migrates a rig's copy between stores, and checks what a user would. */
public final class Moves {
    private Moves() {}

    public static MigrationReport migrate(Rig rig, StoreFixture from, StoreFixture to, Migration migration) {
        return migrate(rig, from, to, migration, TableProgress.NONE);
    }

    public static MigrationReport migrate(
            Rig rig, StoreFixture from, StoreFixture to, Migration migration, TableProgress progress) {
        try (Destination source = from.openReadOnly();
                Destination target = to.open()) {
            return new StoredCopy(migration.from().name(), source, rig.time()).migrate(target, migration, progress);
        }
    }

    /** The requests so far that read a list's items from their start, or an item's versions. */
    public static long fullReads(Rig rig) {
        List<SpList> lists = rig.tenant().sites().stream()
                .flatMap(site -> site.lists().stream())
                .toList();
        return rig.server().log().count(request -> lists.stream().anyMatch(request::isFor) && readsAll(request));
    }

    private static boolean readsAll(Request request) {
        return request.path().endsWith("/versions")
                || ((request.isDelta() || request.isItems())
                        && !request.hasToken()
                        && !request.query().contains("skiptoken="));
    }
}
