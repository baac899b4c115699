package io.spsync.core.destination;

import io.spsync.core.Secret;
import io.spsync.core.query.GuardedQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** A kind of destination, found by {@link ServiceLoader}. It loads no client library before {@link #open}. */
public interface DestinationFactory {
    /** The config's {@code kind}. */
    String kind();

    /** The keys that it takes under {@code destination}, besides {@code kind}. */
    List<Option> options();

    Capabilities capabilities();

    /** The store's own name for the type of a column that is no key. */
    String typeName(DataType type);

    /** For a kind with {@link Capabilities.Search} to give. A vector has 0 dimensions while they are not known. */
    default String typeName(Column column) {
        return typeName(column.type());
    }

    /**
     * Connects to nothing. Fails with {@code CONFIG} for settings that cannot be right.
     *
     * @param settings have no options when the config is for another kind
     */
    default QueryNames queryNames(DestinationSettings settings) {
        return QueryNames.UNCHANGED;
    }

    /** Empty for a kind that SQL does not reach. It connects only to learn a default that the settings leave open. */
    default Optional<Endpoint> endpoint(DestinationSettings settings) {
        return Optional.empty();
    }

    /** Connects, failing with {@code CONFIG} for settings that cannot be right. */
    Destination open(DestinationSettings settings);

    /**
     * How a kind that declares {@link Capabilities.Upkeep#stateApart} is opened.
     *
     * @param state is closed with the destination that is returned
     */
    default Destination open(DestinationSettings settings, Destination state) {
        throw new IllegalStateException(kind() + " keeps its own state");
    }

    /**
     * Looks at the store, and returns what removes the file or schema that opening it to write would make. The caller
     * runs it only on a store that is closed and holds no table. Empty when there is nothing that it could remove.
     *
     * @param settings read-only ones
     */
    default Optional<Runnable> undoOpen(DestinationSettings settings) {
        return Optional.empty();
    }

    /**
     * Fails if the store lacks something that opening it to write needs and cannot make. It leaves the store as it is.
     *
     * @param settings read-only ones
     */
    default void checkPrerequisites(DestinationSettings settings) {}

    /** The statements with which the store's admin gives the settings' user all that a run needs. */
    default List<String> grants(DestinationSettings settings) {
        return List.of();
    }

    /**
     * For a kind that can confine SQL which someone else wrote. It connects to nothing yet.
     *
     * @param settings read-only ones
     * @param account the connection string of the restricted account, if there is one
     */
    default Optional<GuardedQueries> queries(DestinationSettings settings, @Nullable Secret account) {
        return Optional.empty();
    }

    static List<DestinationFactory> installed() {
        List<DestinationFactory> factories = new ArrayList<>();
        ServiceLoader.load(DestinationFactory.class).forEach(factories::add);
        return factories;
    }

    /** One setting, described once for the config parser, help and forms. */
    record Option(String key, String help, boolean required, boolean secret) {
        public static final String CONNECTION = "connection";
        public static final String DATASET_NAME = "dataset_name";

        public static Option required(String key, String help) {
            return new Option(key, help, true, false);
        }

        public static Option optional(String key, String help) {
            return new Option(key, help, false, false);
        }

        public Option asSecret() {
            return new Option(key, help, required, true);
        }
    }
}
