package io.spsync.app.config;

import io.spsync.app.config.Identity.Method;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.signin.Auth;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The {@code auth} section. No message shows one of its values, since a secret may stand under the wrong key. */
final class AuthReader {
    static final Keys KEYS = new Keys();

    private static final Key<Method> METHOD = KEYS.choice("method", Method.class, "");
    private static final Key<String> TENANT_ID = KEYS.text("tenant_id", "");
    private static final Key<String> CLIENT_ID = KEYS.text("client_id", "");
    private static final Key<String> CLIENT_SECRET = KEYS.text("client_secret", "");
    private static final Key<String> CERTIFICATE = KEYS.text("certificate", "");
    private static final Key<String> CERTIFICATE_PASSWORD = KEYS.text("certificate_password", "");
    private static final Key<String> TOKEN = KEYS.text("token", "");

    private static final Map<String, Method> PROOFS = Map.of(
            CLIENT_SECRET.name(), Method.CLIENT_SECRET,
            CERTIFICATE.name(), Method.CERTIFICATE,
            CERTIFICATE_PASSWORD.name(), Method.CERTIFICATE,
            TOKEN.name(), Method.TOKEN);

    private AuthReader() {}

    static Auth read(Setting setting) {
        Section auth = setting.section().allow(KEYS.all());
        Setting chosen = auth.require(
                METHOD,
                "Add one: device_code, browser, client_secret, certificate, managed_identity, azure_default or token.");
        Method method = chosen.choice(Method.class);
        auth.settings().forEach((key, value) -> {
            if (PROOFS.getOrDefault(key, method) != method) {
                throw value.error(
                        "Method " + chosen.typed() + " does not use `" + key + "`.",
                        "Remove it, or change the method.");
            }
        });
        return switch (method) {
            case DEVICE_CODE -> new Auth.User(Auth.Flow.DEVICE_CODE, tenant(auth), client(auth));
            case BROWSER -> new Auth.User(Auth.Flow.BROWSER, tenant(auth), client(auth));
            case CLIENT_SECRET ->
                new Auth.ClientSecret(
                        tenant(auth),
                        client(auth),
                        new Secret(auth.require(CLIENT_SECRET, "Add `client_secret: ${NAME}`, and set that variable.")
                                .text()
                                .strip()));
            case CERTIFICATE ->
                new Auth.Certificate(
                        tenant(auth),
                        client(auth),
                        certificate(
                                auth.require(CERTIFICATE, "Add `certificate:` with the path of a PEM or PFX file.")),
                        auth.find(CERTIFICATE_PASSWORD)
                                .map(password -> new Secret(password.text()))
                                .orElse(null));
            case MANAGED_IDENTITY ->
                new Auth.ManagedIdentity(
                        auth.find(CLIENT_ID).map(AuthReader::client).orElse(null));
            case AZURE_DEFAULT ->
                new Auth.AzureDefault(
                        auth.find(TENANT_ID).map(AuthReader::tenant).orElse(null),
                        auth.find(CLIENT_ID).map(AuthReader::client).orElse(null));
            case TOKEN -> new Auth.Token(token(auth.require(TOKEN, "Add `token: ${NAME}`, and set that variable.")));
        };
    }

    static Identity identity(Setting setting) {
        Section auth = setting.section();
        return new Identity(
                auth.value(METHOD).orElseThrow(),
                ifSet(auth, TENANT_ID, AuthReader::tenant).orElse(null),
                ifSet(auth, CLIENT_ID, AuthReader::client)
                        .filter(id -> !id.matches("[0-]+"))
                        .orElse(null));
    }

    private static Optional<String> ifSet(Section auth, Key<String> key, Function<Setting, String> read) {
        try {
            return auth.find(key).map(read);
        } catch (SyncException failure) {
            if (failure.getCause() instanceof ConfigFile.UnsetVariable) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private static String tenant(Section auth) {
        return tenant(auth.require(TENANT_ID, EntraIds.TENANT_REMEDY));
    }

    private static String client(Section auth) {
        return client(auth.require(CLIENT_ID, EntraIds.CLIENT_REMEDY));
    }

    private static String tenant(Setting setting) {
        if (!EntraIds.isTenant(setting.word())) {
            throw setting.error("tenant_id is not a tenant's id or domain.", EntraIds.TENANT_REMEDY);
        }
        return setting.word();
    }

    private static String client(Setting setting) {
        if (!EntraIds.isClient(setting.word())) {
            throw setting.error("client_id is not an app's id.", EntraIds.CLIENT_REMEDY);
        }
        return setting.word();
    }

    /** A path is shown in errors, so the key itself must not be taken for one. */
    private static Path certificate(Setting setting) {
        String text = setting.text();
        if (text.contains("-----BEGIN") || text.length() > 1_000) {
            throw setting.error(
                    "certificate holds the certificate itself.", "Save it in a file, and give that file's path.");
        }
        return setting.path();
    }

    private static Secret token(Setting setting) {
        String token = setting.text().strip();
        if (!token.matches("\\p{Graph}+")) {
            throw setting.error(
                    "The token holds a space, a line break or another character that no token has.",
                    "Give the access token alone, without the word Bearer.");
        }
        return new Secret(token);
    }
}
