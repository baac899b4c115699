package io.spsync.lake.iceberg;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.Occupied;
import io.spsync.lake.table.TableVersion;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.SessionCatalog.SessionContext;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NoSuchWarehouseException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;

/** Tables in a REST catalog. Their files are written with the storage's credentials, not any that the catalog offers. */
final class RestTables implements IcebergTables {
    private final Storage storage;
    private final IcebergFiles io;
    private final CatalogSettings settings;
    private final RESTSessionCatalog catalog;
    private final SessionContext session = SessionContext.createEmpty();

    RestTables(Storage storage, CatalogSettings settings) {
        this.storage = storage;
        this.io = new IcebergFiles(storage);
        this.settings = settings;
        this.catalog = new RESTSessionCatalog(
                config -> HTTPClient.builder(config)
                        .uri(CatalogSettings.checkedUri(config))
                        .withHeaders(RESTUtil.configHeaders(config))
                        .build(),
                (context, config) -> io);
        try {
            calling(() -> {
                catalog.initialize("spsync", new HashMap<>(settings.properties()));
                return true;
            });
        } catch (RuntimeException failure) {
            close();
            throw failure instanceof SyncException
                    ? failure
                    : failed(ErrorCode.DESTINATION_REFUSED, "gave no usable settings", failure, "Check catalog_uri.");
        }
    }

    @Override
    public Optional<TableOperations> find(String table) {
        return calling(() -> {
            try {
                return Optional.of(((HasTableOperations) catalog.loadTable(session, idOf(table))).operations());
            } catch (NoSuchTableException | NoSuchNamespaceException none) {
                return Optional.empty();
            }
        });
    }

    @Override
    public Optional<TableVersion> orOccupant(String table, Supplier<Optional<? extends TableVersion>> load) {
        return load.get()
                .<TableVersion>map(found -> found)
                .or(() -> isView(table) ? Optional.of(Occupied.because(table, "it is a view")) : Optional.empty());
    }

    /** In a folder of its own, since a catalog may drop a table and leave its files. */
    @Override
    public void create(String table, Schema schema, Map<String, String> properties) {
        String folder = table + "-" + UUID.randomUUID().toString().substring(0, 8);
        unlessThere(() -> {
            if (!catalog.namespaceExists(session, settings.namespace())) {
                catalog.createNamespace(session, settings.namespace(), new HashMap<>());
            }
        });
        unlessThere(() -> catalog.buildTable(session, idOf(table), schema)
                .withLocation(io.address(folder))
                .withProperties(properties)
                .create());
    }

    /** Not every catalog purges, so the files are removed here, if the folder is one that {@link #create} named. */
    @Override
    public void drop(String table) {
        find(table).ifPresent(found -> {
            calling(() -> catalog.dropTable(session, idOf(table)));
            io.within(found.current().location())
                    .filter(folder -> folder.startsWith(table + "-"))
                    .ifPresent(folder -> OwnFiles.in(storage, folder).clear(Comparator.naturalOrder()));
        });
    }

    @Override
    public <T> T calling(Supplier<T> work) {
        try {
            return work.get();
        } catch (NotAuthorizedException | ForbiddenException denied) {
            throw failed(
                    ErrorCode.DESTINATION_REFUSED,
                    "denied access",
                    denied,
                    "Check catalog_token or catalog_credential, and that it may create and change tables in "
                            + settings.namespace() + ".");
        } catch (BadRequestException | NoSuchWarehouseException refused) {
            throw failed(
                    ErrorCode.DESTINATION_REFUSED,
                    "refused a request",
                    refused,
                    "Check the catalog_ settings, and that the catalog allows tables under " + storage.uri() + ".");
        } catch (RESTException failure) {
            throw failed(ErrorCode.DESTINATION_UNAVAILABLE, "failed", failure, "Check catalog_uri, and run again.");
        }
    }

    @Override
    public void close() {
        try {
            catalog.close();
        } catch (IOException ignored) {
            // Nothing is pending.
        }
    }

    private boolean isView(String table) {
        return calling(() -> {
            try {
                return catalog.viewExists(session, idOf(table));
            } catch (UnsupportedOperationException | ForbiddenException | NoSuchNamespaceException noViews) {
                return false;
            }
        });
    }

    private void unlessThere(Runnable creation) {
        calling(() -> {
            try {
                creation.run();
                return true;
            } catch (AlreadyExistsException byRival) {
                return false;
            }
        });
    }

    private TableIdentifier idOf(String table) {
        return TableIdentifier.of(settings.namespace(), table);
    }

    /** Without its cause, whose message may quote a secret. */
    private SyncException failed(ErrorCode code, String what, RuntimeException failure, String remedy) {
        return new SyncException(
                code,
                "The Iceberg catalog at " + settings.host() + " " + what + " (" + settings.quote(failure) + ").",
                remedy);
    }
}
