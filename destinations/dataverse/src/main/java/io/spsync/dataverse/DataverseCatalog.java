package io.spsync.dataverse;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Table;
import io.spsync.http.Backoff;
import io.spsync.http.RestCall;
import io.spsync.http.RestReply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Knows the tables' definitions, and so can tell a table or column that is gone from one that is not there yet. */
final class DataverseCatalog {
    /** What a server answers while it has not yet heard of a change of the schema. */
    static final Set<String> UNSETTLED = Set.of("0x80060888", "0x80060891", "0x80048d19", "0x80040216");

    private static final int SETTLING_WAITS = 8;

    private final WebApi api;
    private final Names names;
    private final Map<String, Definition> known = new ConcurrentHashMap<>();

    DataverseCatalog(WebApi api, Names names) {
        this.api = api;
        this.names = names;
    }

    Optional<Definition> fetch(String table) {
        RestReply reply = api.send(Definition.request(names.table(table)));
        // Any web server answers 404, but not with the service's own error.
        if (reply.status() == 404 && reply.json().has("error")) {
            known.remove(table);
            return Optional.empty();
        }
        Definition definition = Definition.of(api.body(reply, "describe " + names.table(table)), names);
        known.put(table, definition);
        return Optional.of(definition);
    }

    /** As last seen. */
    Optional<Definition> find(String table) {
        return Optional.ofNullable(known.get(table)).or(() -> fetch(table));
    }

    Definition require(String table) {
        return find(table).orElseThrow(() -> gone(table));
    }

    /** The reply to a call about the table's rows; empty when the table is gone. Fails when one of its columns is. */
    Optional<RestReply> attempt(String table, List<String> columns, RestCall call) {
        Backoff settling = api.backoff(SETTLING_WAITS);
        while (true) {
            RestReply reply = api.send(call);
            if (reply.status() != 400 && reply.status() != 404) {
                return Optional.of(reply);
            }
            Optional<Definition> definition = fetch(table);
            if (definition.isEmpty()) {
                return Optional.empty();
            }
            for (String column : columns) {
                if (!definition.get().has(column)) {
                    throw api.missing("The column " + names.column(table, column) + " of " + names.table(table));
                }
            }
            if (!UNSETTLED.contains(WebApi.code(reply)) || !settling.pause()) {
                return Optional.of(reply);
            }
        }
    }

    RestReply send(Table table, RestCall call) {
        return attempt(table.name(), table.columnNames(), call).orElseThrow(() -> gone(table.name()));
    }

    SyncException gone(String table) {
        return api.missing("The table " + names.table(table));
    }
}
