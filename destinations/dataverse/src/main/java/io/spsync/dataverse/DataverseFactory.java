package io.spsync.dataverse;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.core.destination.QueryNames;
import io.spsync.http.RestService;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The kind {@code dataverse}. */
public final class DataverseFactory implements DestinationFactory {
    private static final String PREFIX = "publisher_prefix";
    private static final String SOLUTION = "solution";
    private static final String TOKEN = "token";

    static final Capabilities.Narrow LIMITS =
            new Capabilities.Narrow(100_000_000_000L, 10, 1_048_576, ChronoUnit.SECONDS);

    /** A name stays within 50 characters with the longest prefix, and with what is put after it. */
    static final Capabilities CAPABILITIES = new Capabilities(
                    new Capabilities.NameRules(37, false, 950),
                    new Capabilities.ValueRules(
                            LocalDate.of(1753, 1, 1), LocalDate.of(9999, 12, 30), true, Optional.of(LIMITS)),
                    new Capabilities.Commits(false, false, 1000, 8 << 20),
                    Capabilities.Locking.LEASED,
                    Capabilities.Reporting.NONE)
            .with(Capabilities.Upkeep.SEPARATE_LISTS);

    @Override
    public String kind() {
        return "dataverse";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "The environment's URL, like https://acme.crm.dynamics.com."),
                Option.required(PREFIX, "The publisher's prefix, which starts every table's and column's name."),
                Option.optional(SOLUTION, "The unique name of that publisher's solution, to put the tables in."),
                Option.optional(TOKEN, "An access token. Without one, the replication's own sign-in is used.")
                        .asSecret());
    }

    @Override
    public Capabilities capabilities() {
        return CAPABILITIES;
    }

    @Override
    public String typeName(DataType type) {
        return Attributes.kindOf(type, false);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return settings.option(PREFIX)
                .map(prefix -> LogicalNames.of(Names.under(prefix), table -> Optional.empty()))
                .orElseGet(LogicalNames::underAnyPrefix);
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        return Optional.of(Endpoint.of(service(settings).origin().host(), "", "dbo"));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        RestService service = service(settings);
        Names names = Names.under(settings.option(PREFIX).orElse(""));
        Optional<String> solution = settings.option(SOLUTION);
        if (solution.filter(name -> !name.matches("\\w+")).isPresent()) {
            throw SyncException.config(
                    "A solution's unique name holds only letters, digits and underscores.",
                    "Give what Power Apps shows as its Name, not its Display name.");
        }
        Credential credential = settings.option(TOKEN)
                .map(token -> Credential.fixed(new Secret(token), TOKEN))
                .orElseGet(() -> settings.entra().at(service.origin().toString().replaceFirst("/$", "")));
        WebApi api = new WebApi(service.with(RestService.Login.bearer(credential)), settings.time());
        return new DataverseDestination(api, names, solution, settings).connected();
    }

    private static RestService service(DestinationSettings settings) {
        String address = settings.connection().strip();
        return RestService.at(
                "Dataverse", address.contains(".crm") && !address.contains("://") ? "https://" + address : address);
    }
}
