package io.spsync.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.jdbc.CatalogEntry;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbCatalogTest {
    private static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:duckdb:");
    }

    private static Session filled(Connection connection, String schema) throws SQLException {
        Session session = new Session(connection, new DuckDbDialect(schema));
        session.set("ATTACH ':memory:' AS " + Instance.CATALOG);
        session.execute(session.dialect().beginSchemaChange());
        session.set("CREATE SCHEMA spsync_file.other; CREATE TABLE spsync_file.other.items (foreign_id INT)");
        for (String statement : List.of(
                "CREATE TABLE @items (id BIGINT, n BIGINT, cost DECIMAL(19,4), seen TIMESTAMPTZ, PRIMARY KEY (id, n))",
                "CREATE TABLE @keyless (id BIGINT)",
                "CREATE VIEW @report AS SELECT id FROM @items",
                "CREATE TABLE @gone (id BIGINT)",
                "CREATE VIEW @broken AS SELECT id FROM @gone",
                "DROP TABLE @gone")) {
            session.set(statement.replace("@", Instance.CATALOG + "." + Sql.quote(schema) + "."));
        }
        return session;
    }

    @ParameterizedTest
    @ValueSource(strings = {"main", "Sales.EU", "it's \"ours\""})
    void aNameIsFoundAsTheWholeCatalogShowsItEvenWithinATransaction(String schema) throws SQLException {
        try (Connection connection = connect()) {
            Session session = filled(connection, schema);
            connection.setAutoCommit(false);
            for (String name :
                    List.of("gone", "items", "ITEMS", "keyless", "report", "REPORT", "broken", "it\"ems", "a.csv")) {
                assertThat(CatalogEntry.find(session, name))
                        .as(name)
                        .isEqualTo(CatalogEntry.read(session, session.dialect().catalog(name)));
            }
            assertThat(CatalogEntry.find(session, "broken")).isPresent();
        }
    }

    @Test
    void aTableAViewOrAFreeNameTakesNoListingOfEveryColumn() throws SQLException {
        try (Connection connection = connect()) {
            Session session = filled(connection, "main");
            Sql listings = Sql.of("SELECT 1 FROM duckdb_logs WHERE contains(message, 'duckdb_' || 'columns')");
            session.set("SET enable_logging = true");

            assertThat(CatalogEntry.find(session, "items")).isPresent();
            assertThat(CatalogEntry.find(session, "report")).isPresent();
            assertThat(CatalogEntry.find(session, "gone")).isEmpty();
            assertThat(session.finds(listings)).isFalse();

            assertThat(CatalogEntry.find(session, "broken")).isPresent();
            assertThat(session.finds(listings)).isTrue();
        }
    }

    @Test
    void oneQueryGivesTheColumnsOfTheNamedTablesAndOfNoView() throws SQLException {
        try (Connection connection = connect()) {
            Session session = filled(connection, "Sales");
            Sql query = session.dialect()
                    .columnsOf(List.of("items", "report", "broken", "gone"))
                    .orElseThrow();
            assertThat(session.list(query, row -> row.getString(1) + "." + row.getString(2)))
                    .containsExactlyInAnyOrder("items.id", "items.n", "items.cost", "items.seen");
        }
    }
}
