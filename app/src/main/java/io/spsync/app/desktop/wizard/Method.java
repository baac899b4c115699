package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The ways of signing in that the wizard offers. */
public enum Method {
    BROWSER("As yourself", "Copies what you can see."),
    CERTIFICATE("App with a certificate", "Unattended, on the sites an admin grants."),
    CLIENT_SECRET("App with a secret", "The same, with a client secret."),
    DEVICE_CODE("With a code", "As yourself, from another device."),
    MANAGED_IDENTITY("Managed identity", "On a machine in Azure."),
    AZURE_DEFAULT("Azure CLI", "As an app that the Azure CLI has signed in."),
    TOKEN("Access token", "For a quick try. It is not renewed."),
    SAMPLE("Sample tenant", "Simulated. Needs no account.");

    private final String label;
    private final String summary;

    Method(String label, String summary) {
        this.label = label;
        this.summary = summary;
    }

    static Method in(Settings config) {
        return of(Part.SIGN_IN.kind(config));
    }

    static Method of(String kind) {
        return Arrays.stream(values())
                .filter(method -> method.kind().equalsIgnoreCase(kind))
                .findFirst()
                .orElse(BROWSER);
    }

    public String kind() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String label() {
        return label;
    }

    public String summary() {
        return summary;
    }

    public boolean asksThePerson() {
        return this == BROWSER || this == DEVICE_CODE;
    }

    public boolean needsRegistration() {
        return asksThePerson() || this == CERTIFICATE || this == CLIENT_SECRET;
    }

    Form form() {
        Field tenant = Field.required("tenant_id", "From the app's Overview page, or your tenant's domain.")
                .like("contoso.onmicrosoft.com");
        Field client = Field.required("client_id", "From the app's Overview page.")
                .like("00000000-0000-0000-0000-000000000000");
        List<Field> own = switch (this) {
            case BROWSER, DEVICE_CODE -> List.of(tenant, client);
            case CERTIFICATE ->
                List.of(
                        tenant,
                        client,
                        Field.required("certificate", "The path of a PEM or PFX file with its key.")
                                .as(Field.Type.PATH),
                        Field.optional("certificate_password", "If the file has one.")
                                .as(Field.Type.SECRET));
            case CLIENT_SECRET ->
                List.of(
                        tenant,
                        client,
                        Field.required("client_secret", "Its Value, not its Secret ID.")
                                .as(Field.Type.SECRET));
            case AZURE_DEFAULT -> List.of(Field.optional("tenant_id", "If you are signed in to several tenants."));
            case MANAGED_IDENTITY -> List.of(Field.optional("client_id", "For a user-assigned identity."));
            case TOKEN ->
                List.of(Field.required("token", "A token for Microsoft Graph.").as(Field.Type.SECRET));
            case SAMPLE -> List.of();
        };
        List<Field> rare = List.of(
                Field.optional("cloud", "By default, the one that the sites are in.")
                        .oneOf("global", "us_gov", "us_gov_dod", "china"),
                Field.optional("graph_url", "Another address for Microsoft Graph. It receives the token."));
        return new Form(
                Part.SIGN_IN,
                own.isEmpty() ? own : Stream.concat(own.stream(), rare.stream()).toList());
    }
}
