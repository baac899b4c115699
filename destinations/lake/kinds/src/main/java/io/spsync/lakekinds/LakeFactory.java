package io.spsync.lakekinds;

import io.spsync.core.AddOns;
import io.spsync.core.destination.AddOnKinds;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationFactory.Option;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What the lake kinds have in common. */
interface LakeFactory extends DestinationFactory {
    /** Names are ASCII and short, since they become paths, and catalogs such as Glue and Hive take no others. */
    Capabilities CAPABILITIES = new Capabilities(
            new Capabilities.NameRules(128, false, 10_000),
            Capabilities.ValueRules.FULL,
            new Capabilities.Commits(false, true, 50_000, 32 << 20),
            Capabilities.Locking.LEASED,
            Capabilities.Reporting.NONE);

    @Override
    default Capabilities capabilities() {
        return CAPABILITIES;
    }

    /** Of a table format, which lives on any storage. */
    static List<Option> options(List<Option> own) {
        List<Option> options = new ArrayList<>();
        options.add(Option.required(
                Option.CONNECTION,
                "A folder, s3://bucket/folder, or abfss://container@account.dfs.core.windows.net/folder."));
        options.add(StorageOptions.DATASET);
        options.addAll(own);
        options.addAll(StorageOptions.AZURE);
        options.addAll(StorageOptions.S3);
        return List.copyOf(options);
    }

    /** As Spark and Delta call it. */
    @Override
    default String typeName(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> "string";
            case INTEGER -> "long";
            case FLOAT -> "double";
            case DECIMAL -> "decimal(" + DataType.DECIMAL_DIGITS + "," + DataType.DECIMAL_SCALE + ")";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case TIMESTAMP -> "timestamp";
        };
    }

    /** The connection is left out, since an address may hold a signature. */
    static QueryNames names(DestinationSettings settings, UnaryOperator<String> path) {
        String folder = settings.datasetName().map(dataset -> dataset + "/").orElse("");
        return new QueryNames() {
            @Override
            public Optional<String> address(String table) {
                return Optional.of("Path within the lake: " + QueryNames.code(folder + path.apply(table)) + ".");
            }
        };
    }

    @Override
    default Destination open(DestinationSettings settings) {
        return AddOns.load("spsync-lake", AddOnKinds.class, "The destination " + kind())
                .open(kind(), capabilities(), settings);
    }
}
