package io.spsync.app.powerbi;

import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.core.destination.QueryNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The connector for each kind that Power BI can read. */
final class Connectors {
    private static final List<String> KINDS = List.of(
            "adls",
            "bigquery",
            "clickhouse",
            "databricks",
            "dataverse",
            "delta",
            "mariadb",
            "mysql",
            "oracle",
            "pgvector",
            "postgres",
            "sqlserver");
    private static final String SERVER = "Server";
    private static final String DATABASE = "Database";
    private static final String SCHEMA = "SchemaName";
    private static final String NO_LINKS = "CreateNavigationProperties = false";
    private static final Pattern AZURE = Pattern.compile("(?s)abfss://(?<container>[^@]+)@(?<host>[^/]+)(?<path>.*)");

    private Connectors() {}

    static boolean supports(String kind) {
        return KINDS.contains(kind);
    }

    static void requireSupport(String kind) {
        if (!supports(kind)) {
            throw SyncException.config(
                    kind.equals("opensearch")
                            ? "Power BI's connector for `opensearch` is a beta that SPSync does not support."
                            : "Power BI has no connector for `" + kind + "`.",
                    "Move the copy with `spsync migrate` to one of these kinds: " + String.join(", ", KINDS)
                            + ". Or write a workbook for Power BI to load, with `spsync export`.");
        }
    }

    /** @param location the open destination's */
    static Connector of(DestinationFactory factory, DestinationSettings settings, String location) {
        return factory.endpoint(settings)
                .map(endpoint -> ofServer(factory.kind(), endpoint, factory.queryNames(settings)))
                .orElseGet(() -> ofLake(factory.kind(), location));
    }

    private static Connector ofServer(String kind, Endpoint at, QueryNames names) {
        return switch (kind) {
            case "postgres", "pgvector" -> inSchema("PostgreSQL.Database", at);
            case "sqlserver" -> inSchema("Sql.Database", at);
            case "mysql" ->
                new Connector(
                        parameters(SERVER, at.server(), DATABASE, at.schema()),
                        "MySQL.Database(Server, Database, [ReturnSingleDatabase = true, " + NO_LINKS + "])",
                        (name, view) -> "Source{[Schema = Database, Item = " + M.text(name) + "]}[Data]");
            case "mariadb" ->
                new Connector(
                        parameters(SERVER, at.server(), DATABASE, at.schema()),
                        "MariaDB.Contents(Server, null, null)" + level(DATABASE, DATABASE),
                        Connectors::byKind);
            case "oracle" ->
                new Connector(
                        parameters(SERVER, at.server(), SCHEMA, at.schema()),
                        "Oracle.Database(Server, [HierarchicalNavigation = true, " + NO_LINKS
                                + "]){[Schema = SchemaName]}[Data]",
                        (name, view) -> "Source{[Name = " + M.text(names.table(name)) + "]}[Data]");
            case "bigquery" ->
                new Connector(
                        parameters("Project", at.database(), "Dataset", at.schema()),
                        "GoogleBigQuery.Database([BillingProject = Project]){[Name = Project]}[Data]"
                                + level("Dataset", "Schema"),
                        Connectors::byKind);
            case "databricks" ->
                new Connector(
                        parameters(
                                SERVER,
                                at.server(),
                                "HttpPath",
                                at.path(),
                                "Catalog",
                                at.database(),
                                SCHEMA,
                                at.schema()),
                        (at.server().matches(".*\\.(azuredatabricks\\.net|databricks\\.azure\\.(us|cn))")
                                        ? "Databricks"
                                        : "DatabricksMultiCloud")
                                + ".Catalogs(Server, HttpPath, [Catalog = null, Database = null])"
                                + level("Catalog", DATABASE)
                                + level(SCHEMA, "Schema"),
                        Connectors::byKind);
            case "dataverse" ->
                new Connector(
                        parameters(SERVER, at.server()),
                        "CommonDataService.Database(Server, [" + NO_LINKS + "])",
                        (name, view) -> "Source{[Schema = " + M.text(at.schema()) + ", Item = "
                                + M.text(names.table(name)) + "]}[Data]");
            // ClickHouse's own connector cannot say FINAL, without which old versions of a row would be counted too.
            case "clickhouse" ->
                new Connector(
                        parameters(SERVER, at.server(), DATABASE, at.schema()),
                        "[Driver = \"ClickHouse ODBC Driver (Unicode)\", Url = Server]",
                        (name, view) -> "Odbc.Query(Source, \"SELECT * FROM `\" & Database & "
                                + M.text("`." + names.table(name) + (view ? "" : " FINAL")) + ")");
            default -> throw new IllegalArgumentException(kind);
        };
    }

    private static Connector inSchema(String function, Endpoint at) {
        return new Connector(
                parameters(SERVER, at.server(), DATABASE, at.database(), SCHEMA, at.schema()),
                function + "(Server, Database, [" + NO_LINKS + "])",
                (name, view) -> "Source{[Schema = SchemaName, Item = " + M.text(name) + "]}[Data]");
    }

    private static Connector ofLake(String kind, String location) {
        if (location.startsWith("s3://")) {
            throw SyncException.config(
                    "Power BI has no connector for `" + kind + "` tables on S3.",
                    "Move the copy with `spsync migrate` to OneLake, Azure storage or a folder.");
        }
        Matcher azure = AZURE.matcher(location);
        String folder = azure.matches()
                ? "https://" + azure.group("host") + "/" + azure.group("container") + azure.group("path")
                : location;
        UnaryOperator<String> entry = name -> "{[Name = " + M.text(name) + "]}[Content]";
        return new Connector(
                parameters("Folder", folder),
                azure.matches()
                        ? "AzureStorage.DataLake(Folder, [HierarchicalNavigation = true])"
                        : "Folder.Contents(Folder)",
                (name, view) -> kind.equals("delta")
                        ? "DeltaLake.Table(Source" + entry.apply(name) + ")"
                        : "Parquet.Document(Binary.Buffer(Source" + entry.apply(name) + entry.apply(name + ".parquet")
                                + "))");
    }

    private static String byKind(String name, boolean view) {
        return "Source" + level(M.text(name), view ? "View" : "Table");
    }

    private static String level(String name, String kind) {
        return "{[Name = " + name + ", Kind = " + M.text(kind) + "]}[Data]";
    }

    private static Map<String, String> parameters(String... namesAndValues) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            parameters.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return parameters;
    }
}
