package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings.Mask;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.Remnants;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** For the kinds that keep their tables in files which anyone could search. */
public final class MaskedFiles {
    /** Each value is long, and of characters that do not repeat, so that no store compresses it out of sight. */
    private static final String NOISE =
            IntStream.range(0, 80).mapToObj(i -> Masked.hash("noise " + i)).collect(Collectors.joining());

    private MaskedFiles() {}

    /** Copies in clear, deletes an item and removes a column, and then masks. */
    public static void assertNoClearValueRemains(Rig rig, Path folder) throws IOException {
        SpList staff = rig.site()
                .addList("Staff")
                .addColumn("Notes", ColumnSpec.richText())
                .addColumn("Former", ColumnSpec.richText());
        staff.generate(
                2,
                id -> Values.title("Ada")
                        .text("Notes", "confidential" + id + NOISE)
                        .text("Former", "classified" + NOISE));
        rig.configure(Config::withHistory).run();
        staff.removeColumn("Former").delete(2);
        staff.edit(1, Values.title("Bo"));
        rig.run();
        List<String> clear = List.of("confidential", "classified");
        for (String text : clear) {
            assertThat(Remnants.of(text, folder)).as(text).isNotEmpty();
        }

        rig.configure(config -> config.withHistory().masking(Mask.HASH, "Notes", "Former"))
                .run();

        for (String text : clear) {
            assertThat(Remnants.of(text, folder)).as(text).isEmpty();
        }
        assertThat(rig.row("sales_staff", 2).text("notes")).isEqualTo(Masked.hash("confidential2" + NOISE));
    }
}
