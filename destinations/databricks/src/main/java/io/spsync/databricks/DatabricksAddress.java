package io.spsync.databricks;

import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.sqltext.ConnectionSyntax;
import io.spsync.sqltext.Keyword;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the settings say of the schema and the way to it.
 *
 * @param clientId empty when the secret is a personal access token
 */
record DatabricksAddress(
        String origin, String warehouse, Optional<String> clientId, Secret secret, String catalog, String schema) {
    static final String CATALOG = "databricks_catalog";

    private static final ConnectionSyntax<Word> SYNTAX = new ConnectionSyntax<>(
            "Databricks",
            "databricks",
            Word.class,
            "Use a form such as databricks://token:TOKEN@host/sql/1.0/warehouses/ID;"
                    + " docs/destinations/databricks.md lists the forms.");
    /** The console puts the schema {@code default} into every JDBC URL, so it says nothing of what the user wants. */
    private static final Pattern JDBC = Pattern.compile("(?is)jdbc:(?:databricks|spark)://([^/;]*)[^;]*;(.*)");

    private static final Pattern HTTP_PATH =
            Pattern.compile("/*sql/1\\.0/(?:warehouses|endpoints)/([0-9A-Za-z]+)/?(?:\\?o=[0-9]+)?");

    /** Under the spellings of SQLAlchemy and of the JDBC and ODBC drivers. */
    enum Word implements Keyword {
        HOST("host serverhostname"),
        PORT("port"),
        PATH("httppath database"),
        USER("user uid"),
        PASSWORD("password pwd accesstoken authaccesstoken"),
        CLIENT_ID("oauth2clientid authclientid"),
        CLIENT_SECRET("oauth2secret authclientsecret"),
        CATALOG("catalog conncatalog"),
        SCHEMA("schema connschema"),
        SSL("ssl"),
        OF_ANOTHER_CLIENT(
                "driver authmech authflow authscope transportmode thrifttransport sparkservertype enablearrow usenativequery useragententry o");

        private final String spellings;

        Word(String spellings) {
            this.spellings = spellings;
        }

        @Override
        public String spellings() {
            return spellings;
        }

        @Override
        public boolean isSecret() {
            return this == PASSWORD || this == CLIENT_SECRET;
        }

        @Override
        public boolean isIgnored() {
            return this == OF_ANOTHER_CLIENT;
        }
    }

    static DatabricksAddress of(DestinationSettings settings) {
        String pasted =
                settings.option(DestinationFactory.Option.CONNECTION).orElse("").strip();
        Matcher jdbc = JDBC.matcher(pasted);
        Map<Word, String> words = SYNTAX.parse(
                jdbc.matches() ? "Host=" + jdbc.group(1) + ";" + jdbc.group(2) : pasted.replace("@https://", "@"));
        Function<Word, Optional<String>> word = key -> Optional.ofNullable(words.get(key));
        String host = word.apply(Word.HOST).orElseThrow(() -> SYNTAX.invalid("names no host"));
        Matcher path = HTTP_PATH.matcher(words.getOrDefault(Word.PATH, ""));
        if (!path.matches()) {
            throw SYNTAX.invalid("has no HTTP path of a SQL warehouse (a cluster's path does not serve)");
        }
        boolean plain =
                Set.of("0", "false").contains(words.getOrDefault(Word.SSL, "1").toLowerCase(Locale.ROOT));
        return new DatabricksAddress(
                (plain ? "http://" : "https://")
                        + host
                        + word.apply(Word.PORT).map(port -> ":" + port).orElse(""),
                path.group(1),
                word.apply(Word.CLIENT_ID)
                        .or(() -> word.apply(Word.USER).filter(user -> !user.equalsIgnoreCase("token"))),
                word.apply(Word.CLIENT_SECRET)
                        .or(() -> word.apply(Word.PASSWORD))
                        .filter(secret -> !secret.startsWith("<"))
                        .map(Secret::new)
                        .orElseThrow(() -> SYNTAX.invalid("has no token or client secret")),
                name(CATALOG, settings, word.apply(Word.CATALOG)),
                name(DestinationFactory.Option.DATASET_NAME, settings, word.apply(Word.SCHEMA)));
    }

    private static String name(String key, DestinationSettings settings, Optional<String> inConnection) {
        // Unity Catalog stores names in lower case. The rest would be read as a pattern or an escape in a volume's
        // path.
        String name = settings.option(key).or(() -> inConnection).orElse("").toLowerCase(Locale.ROOT);
        if (!name.matches("[\\p{L}\\p{N}_-]{1,255}")) {
            throw new SyncException(
                    ErrorCode.CONFIG,
                    "destination." + key + " is missing, or holds more than letters, digits, _ and -.",
                    "Give the catalog in destination.databricks_catalog and the schema in destination.dataset_name.");
        }
        if (name.equals("hive_metastore")) {
            throw new SyncException(
                    ErrorCode.CONFIG,
                    "The catalog hive_metastore has no volumes, through which SPSync loads its rows.",
                    "Name a catalog of Unity Catalog in destination.databricks_catalog.");
        }
        return name;
    }
}
