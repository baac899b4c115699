package io.spsync.engine.schema;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Discovery;
import io.spsync.engine.state.Mapping;
import java.util.List;

/**
 * What a list's tables should be, given its columns and settings now.
 *
 * @param changes sentences for how that differs from the stored mapping
 * @param forks those of the warnings that tell of a fork
 * @param reread whether stored rows lack values because of those changes
 * @param formulasMayLeak whether an edit of a formula could bring an excluded value into a copied column
 */
public record Plan(
        Mapping mapping,
        List<SourceColumn> schema,
        Layout layout,
        List<Discovery.Skipped> skipped,
        List<String> changes,
        List<String> warnings,
        List<String> forks,
        boolean reread,
        boolean formulasMayLeak) {}
