package io.spsync.search.azure;

import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.http.RestService;
import java.util.List;

/** The kind {@code azure_ai_search}. */
public final class AzureSearchFactory implements DestinationFactory {
    private static final String API_KEY = "api_key";
    private static final String API_VERSION = "api_version";
    private static final String DEFAULT_VERSION = "2025-09-01";

    /** Names stop short of the service's 128, to leave room for the hash that settles a clash. */
    static final Capabilities CAPABILITIES = new Capabilities(
                    new Capabilities.NameRules(119, false, 998),
                    Capabilities.ValueRules.INEXACT_DECIMALS,
                    new Capabilities.Commits(false, false, 5000, 8 << 20),
                    Capabilities.Locking.HELD,
                    Capabilities.Reporting.NONE)
            .with(new Capabilities.Search(Capabilities.Vectors.FIXED, 4096, true))
            .with(new Capabilities.Upkeep(true, true, true));

    @Override
    public String kind() {
        return "azure_ai_search";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "The service's URL, like https://acme.search.windows.net."),
                Option.optional(API_KEY, "An admin key. Without one, the replication's own sign-in is used.")
                        .asSecret(),
                Option.optional(API_VERSION, "The REST API's version. Default: " + DEFAULT_VERSION + "."));
    }

    @Override
    public Capabilities capabilities() {
        return CAPABILITIES;
    }

    @Override
    public String typeName(DataType type) {
        return IndexFields.typeOf(type);
    }

    @Override
    public String typeName(Column column) {
        return IndexFields.typeOf(column);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return new SearchNames(IndexNames::usual);
    }

    @Override
    public Destination open(DestinationSettings settings) {
        throw SyncException.config(
                "Azure AI Search keeps no state of its own.", "Name an SQL destination under state.");
    }

    @Override
    public Destination open(DestinationSettings settings, Destination state) {
        String address = settings.connection().strip();
        RestService service = RestService.at(
                "Azure AI Search",
                address.contains(".search.") && !address.contains("://") ? "https://" + address : address);
        RestService.Login login = settings.option(API_KEY)
                .map(key -> new RestService.Login("api-key", "", Credential.fixed(new Secret(key), API_KEY)))
                .orElseGet(() -> RestService.Login.bearer(settings.entra().of(EntraTokens.Service.AZURE_SEARCH)));
        AzureSearchRecords notes =
                new AzureSearchRecords(state, service.origin().toString());
        notes.checkOwner();
        SearchApi api = new SearchApi(
                service.with(login).withLimits(service.deadline(), 256L << 20),
                settings.option(API_VERSION).orElse(DEFAULT_VERSION),
                settings.time());
        return new AzureSearchDestination(api, state, notes, settings);
    }
}
