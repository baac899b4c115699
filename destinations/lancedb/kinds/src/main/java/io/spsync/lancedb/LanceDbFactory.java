package io.spsync.lancedb;

import io.spsync.core.AddOns;
import io.spsync.core.SyncException;
import io.spsync.core.destination.AddOnKinds;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.LocalPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The kind {@code lancedb}. */
public final class LanceDbFactory implements DestinationFactory {
    private static final String DEFAULT_FOLDER = "lancedb";

    /** Those for which Lance publishes its native library, as Java names them. */
    private static final Set<String> PLATFORMS = Set.of("Linux on amd64", "Linux on aarch64", "Mac OS X on aarch64");

    private final String platform;
    private final Supplier<AddOnKinds> addOn;

    public LanceDbFactory() {
        this(System.getProperty("os.name") + " on " + System.getProperty("os.arch"), LanceDbFactory::loadAddOn);
    }

    /** For a program that has the add-on in its own class path. */
    public LanceDbFactory(String platform, Supplier<AddOnKinds> addOn) {
        this.platform = platform;
        this.addOn = addOn;
    }

    @Override
    public String kind() {
        return "lancedb";
    }

    @Override
    public List<Option> options() {
        return List.of(Option.optional(
                Option.CONNECTION,
                "The database's folder, on Linux or an Apple silicon Mac. Default: " + DEFAULT_FOLDER));
    }

    /** A table's name, with a suffix, is a folder's, and LanceDB's clients take only ASCII there. */
    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                        new Capabilities.NameRules(240, false, 2000),
                        Capabilities.ValueRules.FULL,
                        new Capabilities.Commits(false, true, 20_000, 16 << 20),
                        Capabilities.Locking.HELD,
                        Capabilities.Reporting.NONE)
                .with(new Capabilities.Search(Capabilities.Vectors.RESIZABLE, 8192, true))
                .with(Capabilities.Upkeep.SEPARATE_LISTS);
    }

    @Override
    public String typeName(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> "string";
            case INTEGER -> "int64";
            case FLOAT -> "double";
            case DECIMAL -> "decimal128(" + DataType.DECIMAL_DIGITS + ", " + DataType.DECIMAL_SCALE + ")";
            case BOOLEAN -> "bool";
            case DATE -> "date32";
            case TIMESTAMP -> "timestamp[us, tz=UTC]";
        };
    }

    @Override
    public String typeName(Column column) {
        return switch (column.use()) {
            case STRINGS -> "list<string>";
            case VECTOR -> "fixed_size_list<float>" + (column.dimensions() == 0 ? "" : "[" + column.dimensions() + "]");
            case VALUE, LABEL, ID, LOCAL_TIME -> typeName(column.type());
        };
    }

    @Override
    public Destination open(DestinationSettings settings) {
        if (!PLATFORMS.contains(platform)) {
            throw SyncException.config(
                    "`kind: lancedb` cannot run on " + platform + ": Lance's Java library has native code only for"
                            + " Linux (x86-64 and Arm) and for macOS on Apple silicon.",
                    "Run SPSync under WSL or in a Linux container, or choose another kind, such as pgvector.");
        }
        Map<String, String> resolved =
                Map.of(Option.CONNECTION, folder(settings).toString());
        return addOn.get()
                .open(
                        kind(),
                        capabilities(),
                        new DestinationSettings(
                                resolved, settings.folder(), settings.readOnly(), settings.entra(), settings.time()));
    }

    @Override
    public Optional<Runnable> undoOpen(DestinationSettings settings) {
        Path folder = folder(settings);
        return LocalPaths.removalIfNew(folder, folder.resolve("spsync.lock"));
    }

    private static AddOnKinds loadAddOn() {
        return AddOns.load("spsync-lance", AddOnKinds.class, "`kind: lancedb`");
    }

    private static Path folder(DestinationSettings settings) {
        Path folder = LocalPaths.resolve(
                settings.folder(), settings.option(Option.CONNECTION).orElse(DEFAULT_FOLDER), LanceDbFactory::badPath);
        if (Files.isRegularFile(folder)) {
            throw badPath("is the file " + folder);
        }
        return folder;
    }

    private static SyncException badPath(String why) {
        return SyncException.config(
                "destination.connection " + why + ".",
                "Give a folder's path, such as data/lancedb. SPSync does not write to LanceDB Cloud or a bucket.");
    }
}
