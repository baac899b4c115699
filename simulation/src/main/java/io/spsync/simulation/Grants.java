package io.spsync.simulation;

import io.spsync.sandbox.Access;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Switch;
import java.util.List;

/** Takes the sign-in's access to a list or a site away for one run. Before the first run, that is a grant that is late. */
final class Grants {
    private static final List<Switch.Answers> REFUSALS =
            List.of(Switch.Answers.EMPTY, Switch.Answers.EMPTY, Switch.Answers.FORBIDDEN, Switch.Answers.UNAUTHORIZED);

    private Grants() {}

    static void lapse(World world) {
        TrackedList tracked = world.random.pick(world.lists);
        Site site = tracked.list.site();
        if (world.random.oneIn(3)) {
            world.note("the grant on " + site.title() + " is missing");
            world.tenant.grant(new Access.Sites(world.tenant.sites().stream()
                    .filter(other -> !other.collectionId().equals(site.collectionId()))
                    .toList()));
        } else {
            Switch.Answers answer = world.random.pick(REFUSALS);
            world.note("the grant on " + tracked.table + " is missing: " + answer);
            tracked.list.set(answer);
        }
    }

    static void restore(World world) {
        world.tenant.grant(Access.allSites());
        world.lists.forEach(tracked -> tracked.list.set(Switch.Answers.NORMALLY));
    }
}
