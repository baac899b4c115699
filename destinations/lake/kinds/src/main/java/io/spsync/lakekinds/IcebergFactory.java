package io.spsync.lakekinds;

import io.spsync.core.destination.DataType;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.SqlNames;
import java.util.List;

/** The kind {@code iceberg}. */
public final class IcebergFactory implements LakeFactory {
    public static final String KIND = "iceberg";
    public static final String NAMESPACE = "sharepoint";
    public static final String CATALOG_URI = "catalog_uri";
    public static final String CATALOG_WAREHOUSE = "catalog_warehouse";
    public static final String CATALOG_TOKEN = "catalog_token";
    public static final String CATALOG_CREDENTIAL = "catalog_credential";
    public static final String CATALOG_SCOPE = "catalog_scope";
    public static final String CATALOG_TOKEN_URI = "catalog_token_uri";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<Option> options() {
        return LakeFactory.options(List.of(
                Option.optional(
                        CATALOG_URI,
                        "A REST catalog to keep the tables in, under the namespace dataset_name. Default: none."),
                Option.optional(CATALOG_WAREHOUSE, "The catalog's warehouse, if it has several."),
                Option.optional(CATALOG_TOKEN, "A bearer token for the catalog.")
                        .asSecret(),
                Option.optional(CATALOG_CREDENTIAL, "CLIENT_ID:SECRET, to get the catalog's tokens by OAuth.")
                        .asSecret(),
                Option.optional(CATALOG_SCOPE, "The OAuth scope. Default: catalog."),
                Option.optional(CATALOG_TOKEN_URI, "The OAuth token endpoint. Default: the catalog's own.")));
    }

    @Override
    public String typeName(DataType type) {
        return type == DataType.TIMESTAMP ? "timestamptz" : LakeFactory.super.typeName(type);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        if (settings.option(CATALOG_URI).isEmpty()) {
            return LakeFactory.names(settings, table -> table);
        }
        return new SqlNames(
                "`", List.of(settings.datasetName().orElse(NAMESPACE).split("[./]+")), List.of());
    }
}
