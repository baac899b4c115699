package io.spsync.app.desktop.runs;

import io.spsync.app.config.Config;
import io.spsync.app.output.Alike;
import io.spsync.app.runtime.Host;
import io.spsync.engine.AdoptionPlan;

/** Hands the tables of lists that were deleted or moved to the lists that have replaced them. */
public record ListTakeover(AdoptionPlan plan) implements JobAction {
    @Override
    public void perform(Host host, Config config, Activity activity) {
        host.open(config).write(activity, engine -> {
            engine.adopt(plan, activity.ofTables());
            return plan;
        });
        activity.noted(
                null,
                "New lists have taken over "
                        + Alike.some(plan.steps().stream()
                                .map(step -> step.to().label())
                                .toList()) + ".");
    }
}
