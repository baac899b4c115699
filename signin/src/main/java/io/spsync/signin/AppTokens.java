package io.spsync.signin;

import com.microsoft.aad.msal4j.ClientCredentialFactory;
import com.microsoft.aad.msal4j.ClientCredentialParameters;
import com.microsoft.aad.msal4j.ConfidentialClientApplication;
import com.microsoft.aad.msal4j.IAuthenticationResult;
import com.microsoft.aad.msal4j.IClientCredential;
import io.spsync.core.Cloud;
import io.spsync.core.Timekeeper;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** An app registration that proves itself with a secret or a certificate. Its tokens never touch the disk. */
record AppTokens(
        String tenantId,
        String clientId,
        Supplier<IClientCredential> proof,
        Cloud cloud,
        Resource resource,
        Transport transport)
        implements TokenSource {
    static TokenSource withSecret(Auth.ClientSecret app, Cloud cloud, Resource resource, Transport transport) {
        Supplier<IClientCredential> proof =
                () -> ClientCredentialFactory.createFromSecret(app.secret().reveal());
        return new AppTokens(app.tenantId(), app.clientId(), proof, cloud, resource, transport);
    }

    /** The file is read for each token, so that a long-lived process follows a rotated certificate. */
    static TokenSource withCertificate(
            Auth.Certificate app, Cloud cloud, Resource resource, Transport transport, Timekeeper time) {
        Supplier<IClientCredential> proof = () -> {
            CertificateFile file = CertificateFile.read(app.file(), app.password(), time.now());
            return ClientCredentialFactory.createFromCertificate(file.key(), file.certificate());
        };
        return new AppTokens(app.tenantId(), app.clientId(), proof, cloud, resource, transport);
    }

    /** A new client has an empty cache, so every token is fresh. */
    @Override
    public Issued acquire(boolean fresh) {
        ConfidentialClientApplication.Builder client = ConfidentialClientApplication.builder(clientId, proof.get());
        IAuthenticationResult result = Msal.await(
                Msal.DEADLINE,
                () -> Msal.configure(client, cloud, tenantId, transport)
                        .build()
                        .acquireToken(ClientCredentialParameters.builder(Set.of(resource.appScope()))
                                .build()),
                SignInErrors::explain);
        return Msal.issued(result, "app/" + clientId.toLowerCase(Locale.ROOT));
    }
}
