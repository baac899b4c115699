package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationFactory.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A kind of destination as the wizard presents it. One that is not named here is listed under its own name. */
public record Kind(DestinationFactory factory, String label, String group) {
    private static final String FILES = "Files on this computer";
    private static final String OTHER = "Other";
    private static final List<Group> GROUPS = List.of(
            new Group(FILES, List.of("sqlite", "duckdb")),
            new Group("Databases", List.of("postgres", "sqlserver", "mysql", "mariadb", "oracle")),
            new Group("Warehouses", List.of("databricks", "bigquery", "clickhouse")),
            new Group("Data lakes", List.of("delta", "iceberg", "adls")),
            new Group(
                    "Search and vectors",
                    List.of(
                            "azure_ai_search",
                            "elasticsearch",
                            "opensearch",
                            "pgvector",
                            "qdrant",
                            "weaviate",
                            "lancedb")),
            new Group("Power Platform", List.of("dataverse")));

    private static final List<Kind> INSTALLED = load();

    private record Group(String label, List<String> kinds) {}

    /** In the order of their groups. */
    public static List<Kind> installed() {
        return INSTALLED;
    }

    private static List<Kind> load() {
        Map<String, DestinationFactory> left = new TreeMap<>();
        DestinationFactory.installed().forEach(factory -> left.put(factory.kind(), factory));
        List<Kind> kinds = new ArrayList<>();
        for (Group group : GROUPS) {
            group.kinds().stream()
                    .flatMap(kind -> Stream.ofNullable(left.remove(kind)))
                    .forEach(factory -> kinds.add(new Kind(factory, labelOf(factory.kind()), group.label())));
        }
        left.forEach((kind, factory) -> kinds.add(new Kind(factory, kind, OTHER)));
        return List.copyOf(kinds);
    }

    static Optional<Kind> find(String name) {
        return installed().stream().filter(kind -> kind.name().equals(name)).findFirst();
    }

    /** As in a config file, it is SQLite unless another is named. */
    public static Kind in(Settings config) {
        return find(Part.DESTINATION.kind(config).toLowerCase(Locale.ROOT))
                .or(() -> find("sqlite"))
                .orElseThrow();
    }

    private static String labelOf(String kind) {
        return switch (kind) {
            case "sqlite" -> "SQLite";
            case "duckdb" -> "DuckDB";
            case "postgres" -> "PostgreSQL";
            case "sqlserver" -> "SQL Server";
            case "mysql" -> "MySQL";
            case "mariadb" -> "MariaDB";
            case "bigquery" -> "BigQuery";
            case "clickhouse" -> "ClickHouse";
            case "delta" -> "Delta Lake";
            case "iceberg" -> "Apache Iceberg";
            case "adls" -> "Azure Data Lake Storage";
            case "azure_ai_search" -> "Azure AI Search";
            case "opensearch" -> "OpenSearch";
            case "lancedb" -> "LanceDB";
            case "pgvector" -> kind;
            default -> Character.toUpperCase(kind.charAt(0)) + kind.substring(1);
        };
    }

    public String name() {
        return factory.kind();
    }

    public boolean hasViews() {
        return factory.capabilities().reporting() != Capabilities.Reporting.NONE;
    }

    public boolean hasVectors() {
        return factory.capabilities().search().vectors() != Capabilities.Vectors.NONE;
    }

    /** Of the file or folder that the app makes for a copy whose place is not given; empty if one must be. */
    String extension() {
        return switch (name()) {
            case "sqlite" -> ".db";
            case "duckdb", "lancedb" -> "." + name();
            default -> "";
        };
    }

    Form form() {
        return new Form(
                Part.DESTINATION,
                factory.options().stream()
                        .map(option -> worded(Field.of(option)))
                        .toList());
    }

    /** An option's key and help are written for a config file, where one key serves every kind. */
    private Field worded(Field field) {
        return switch (field.key()) {
            case Option.CONNECTION -> connection(field);
            case Option.DATASET_NAME ->
                field.called(
                        switch (name()) {
                            case "elasticsearch", "opensearch" -> "Index prefix";
                            case "qdrant", "weaviate" -> "Collection prefix";
                            case "delta", "iceberg", "adls" -> "Subfolder";
                            case "mysql", "mariadb", "clickhouse" -> "Database";
                            case "bigquery" -> "Dataset";
                            default -> "Schema";
                        });
            case "connection_string" -> field.called("Storage account's connection string");
            case "auth" ->
                field.explained("By default, the password in the connection string.")
                        .oneOf(
                                name().equals("sqlserver")
                                        ? new String[] {"entra_id"}
                                        : new String[] {"entra_id", "aws_iam"});
            case "allow_http" ->
                field.explained("Plain HTTP to another machine, on a network that you trust.")
                        .oneOf("true");
            default -> field;
        };
    }

    private Field connection(Field field) {
        Field address = field.called("Address");
        Field string = field.called("Connection string");
        return switch (name()) {
            case "sqlite", "duckdb" ->
                field.called("File")
                        .as(Field.Type.PATH)
                        .explained("By default, a new file that is named after the replication.");
            case "lancedb" ->
                field.called("Folder")
                        .as(Field.Type.PATH)
                        .explained(
                                "By default, a new folder that is named after the replication. It needs Linux or an Apple silicon Mac.");
            case "delta", "iceberg" ->
                field.called("Folder or address").as(Field.Type.PATH).like("s3://bucket/folder");
            case "adls" -> address.like("abfss://container@account.dfs.core.windows.net/folder");
            case "elasticsearch", "opensearch" ->
                address.as(Field.Type.ADDRESS).like("https://search.example.com:9200");
            case "qdrant" -> address.as(Field.Type.ADDRESS).like("https://qdrant.example.com:6333");
            case "weaviate" -> address.as(Field.Type.ADDRESS).like("https://weaviate.example.com");
            case "azure_ai_search" -> address.like("https://acme.search.windows.net");
            case "dataverse" -> address.like("https://acme.crm.dynamics.com");
            case "bigquery" -> address.like("bigquery://project/dataset");
            case "postgres", "pgvector" -> string.like("postgres://user:password@host:5432/database");
            case "mysql", "mariadb" -> string.like(name() + "://user:password@host:3306/database");
            case "sqlserver" -> string.like("Server=host;Database=name;User Id=user;Password=password");
            case "databricks" -> string.like("databricks://token:PAT@host/http-path");
            case "clickhouse" -> string.like("https://user:password@host:8443/database");
            case "oracle" -> string.like("user/password@host:1521/service");
            default -> field;
        };
    }
}
