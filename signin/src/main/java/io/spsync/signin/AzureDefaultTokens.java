package io.spsync.signin;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenRequestContext;
import com.azure.identity.DefaultAzureCredentialBuilder;
import com.microsoft.aad.msal4j.ManagedIdentityApplication;
import com.microsoft.aad.msal4j.TokenCache;
import io.spsync.core.Cloud;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.net.NetworkRefusal;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The first sign-in that the Azure SDK finds on this machine. */
record AzureDefaultTokens(Auth.AzureDefault auth, Cloud cloud, Resource resource, Transport transport)
        implements TokenSource {
    /** The Azure CLI is slow to start on Windows. */
    private static final Duration TOOL_DEADLINE = Duration.ofSeconds(30);

    @Override
    public Issued acquire(boolean fresh) {
        if (fresh) {
            expireManagedIdentityTokens();
        }
        TokenRequestContext request = new TokenRequestContext().addScopes(resource.appScope());
        AccessToken token = Msal.await(Msal.DEADLINE, () -> ask(request), AzureDefaultTokens::explain);
        return new Issued(
                new Secret(token.getToken()),
                token.getExpiresAt().toInstant(),
                TokenClaims.identity(token.getToken(), "azure_default"));
    }

    /** The library would retry a refused certificate or proxy, so the first refusal ends the wait. */
    private CompletableFuture<AccessToken> ask(TokenRequestContext request) {
        Sinks.One<AccessToken> refusal = Sinks.one();
        Transport watched = sent -> {
            try {
                return transport.send(sent);
            } catch (IOException failure) {
                NetworkRefusal.in(failure, ErrorCode.SIGN_IN).ifPresent(known -> refusal.tryEmitError(failure));
                throw failure;
            }
        };
        return Mono.firstWithSignal(refusal.asMono(), chain(watched).build().getToken(request))
                .toFuture();
    }

    /** Theirs is the one cache that outlives a credential, and neither library offers a way to empty or skip it. */
    private static void expireManagedIdentityTokens() {
        TokenCache cache = ManagedIdentityApplication.getSharedTokenCache();
        cache.deserialize(cache.serialize().replaceAll("\"expires_on\":\"\\d+\"", "\"expires_on\":\"0\""));
    }

    private DefaultAzureCredentialBuilder chain(Transport sender) {
        DefaultAzureCredentialBuilder chain = new DefaultAzureCredentialBuilder()
                .authorityHost(cloud.authority().toString())
                .disableInstanceDiscovery()
                .credentialProcessTimeout(TOOL_DEADLINE)
                .httpClient(new AzureHttpClient(sender));
        if (auth.tenantId() != null) {
            chain.tenantId(auth.tenantId());
        }
        if (auth.clientId() != null) {
            chain.managedIdentityClientId(auth.clientId());
        }
        return chain;
    }

    private static SyncException explain(Throwable failure) {
        return SignInErrors.known(failure, true)
                .orElseGet(() -> new SyncException(
                        ErrorCode.SIGN_IN,
                        "No Azure sign-in gave a token: none in the AZURE_* environment variables, no workload or "
                                + "managed identity, and none from the Azure CLI or Azure PowerShell.",
                        "Run `az login`, check AZURE_TOKEN_CREDENTIALS if you set it, or choose another auth.method.",
                        failure));
    }
}
