package io.spsync.app.powerbi;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.powerbi.SemanticModel.Link;
import io.spsync.core.destination.Destination;
import io.spsync.engine.CopyModel;
import io.spsync.engine.Replication;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Lists that look one another up at random, with loops and diamonds. */
class ActivePathsTest {
    private static CopyModel tangle(int seed) {
        Random random = new Random(seed);
        try (MemoryStore store = new MemoryStore();
                Rig rig = new Rig(store)) {
            Site site = rig.site();
            List<SpList> lists = IntStream.range(0, 2 + random.nextInt(5))
                    .mapToObj(n -> site.addList("List" + n))
                    .toList();
            for (int n = random.nextInt(14); n >= 0; n--) {
                SpList target = lists.get(random.nextInt(lists.size()));
                List<ColumnSpec> kinds = List.of(
                        ColumnSpec.lookup(target),
                        ColumnSpec.lookup(target),
                        ColumnSpec.multiLookup(target),
                        ColumnSpec.person(),
                        ColumnSpec.multiPerson());
                lists.get(random.nextInt(lists.size()))
                        .addColumn("Column" + n, kinds.get(random.nextInt(kinds.size())));
            }
            Config config = seed % 3 == 0 ? Config.of(site).withHistory() : Config.of(site);
            Replication replication = (seed % 2 == 0 ? config.sites("all", site) : config).replication();
            rig.use(replication).run();
            try (Destination destination = store.openReadOnly()) {
                return new StoredCopy(replication.name(), destination, rig.time()).model(replication);
            }
        }
    }

    /** Notes each table once for every path that reaches it, never going straight back along a relationship. */
    private static void walk(List<Link> active, String table, @Nullable Link cameBy, List<String> reached) {
        assertThat(reached).doesNotContain(table);
        reached.add(table);
        for (Link link : active) {
            if (!link.equals(cameBy) && link.one().name().equals(table)) {
                walk(active, link.many().name(), link, reached);
            } else if (!link.equals(cameBy)
                    && link.bothWays()
                    && link.many().name().equals(table)) {
                walk(active, link.one().name(), link, reached);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noFilterHasTwoPathsAndEveryReferenceOfAListHasAnActiveRelationship(int seed) {
        CopyModel copy = tangle(seed);
        SemanticModel model = SemanticModel.of(copy, Set.of());
        List<Link> active = model.links.stream().filter(Link::active).toList();

        model.entities.forEach(entity -> walk(active, entity.name(), null, new ArrayList<>()));
        assertThat(model.links)
                .noneMatch(link -> link.one().name().equals(link.many().name()));
        for (CopyModel.Relationship reference : copy.relationships()) {
            boolean ofHistory =
                    reference.table().endsWith("__history") && reference.kind() != CopyModel.Relationship.Kind.PARENT;
            if (!ofHistory && !reference.column().matches("sp_(author|editor)_id")) {
                assertThat(active)
                        .filteredOn(link -> link.many().table().name().equals(reference.table())
                                && link.manyField().equals(link.many().fieldOf(reference.column()))
                                && link.one().table().name().equals(reference.targetTable()))
                        .as(reference.toString())
                        .hasSize(1);
            }
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }
}
