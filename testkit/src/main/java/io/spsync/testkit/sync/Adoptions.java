package io.spsync.testkit.sync;

import io.spsync.engine.AdoptOptions;
import io.spsync.engine.AdoptionPlan;
import io.spsync.engine.TableProgress;

/** Runs {@code spsync adopt} on a rig's copy. */
public final class Adoptions {
    /** What is added to the ids of the first list that a table loses. */
    public static final int OFFSET = 1_000_000_000;

    private Adoptions() {}

    public static AdoptionPlan plan(Rig rig, AdoptOptions options) {
        return rig.engine(rig.store()::openReadOnly, engine -> engine.planAdoption(options));
    }

    public static AdoptionPlan lists(Rig rig) {
        return lists(rig, AdoptOptions.DEFAULT);
    }

    public static AdoptionPlan lists(Rig rig, AdoptOptions options) {
        AdoptionPlan plan = plan(rig, options);
        return rig.engine(rig.store()::open, engine -> {
            engine.adopt(plan, TableProgress.NONE);
            return plan;
        });
    }

    public static void name(Rig rig, String formerName) {
        rig.change(rig.store()::open, copy -> copy.adoptName(formerName));
    }
}
