package io.spsync.core.destination;

/**
 * Where another program finds the copy's tables. It holds no secret, and a part that the kind does not have is empty.
 *
 * @param server as the kind's usual clients take it, such as {@code host:port}
 * @param path what a client gives beside the server, such as a warehouse's HTTP path
 * @param database what holds the schema: a database, a catalog or a project
 * @param schema what holds the tables, which some kinds call a database or a dataset
 */
public record Endpoint(String server, String path, String database, String schema) {
    public static Endpoint of(String server, String database, String schema) {
        return new Endpoint(server, "", database, schema);
    }
}
