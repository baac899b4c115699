package io.spsync.signin;

import static java.util.Objects.requireNonNullElse;

import com.microsoft.aad.msal4j.IAuthenticationResult;
import com.microsoft.aad.msal4j.ManagedIdentityApplication;
import com.microsoft.aad.msal4j.ManagedIdentityId;
import com.microsoft.aad.msal4j.ManagedIdentityParameters;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.util.Locale;

/** The identity that Azure gives to the machine, container or app that this runs in. */
record ManagedIdentityTokens(Auth.ManagedIdentity identity, Resource resource, Transport transport)
        implements TokenSource {
    @Override
    public Issued acquire(boolean fresh) {
        String clientId = identity.clientId();
        ManagedIdentityId id = clientId == null
                ? ManagedIdentityId.systemAssigned()
                : ManagedIdentityId.userAssignedClientId(clientId);
        ManagedIdentityParameters request = ManagedIdentityParameters.builder(resource.uri())
                .forceRefresh(fresh)
                .build();
        IAuthenticationResult result = Msal.await(
                Msal.DEADLINE,
                () -> ManagedIdentityApplication.builder(id)
                        .httpClient(Msal.client(transport))
                        .build()
                        .acquireTokenForManagedIdentity(request),
                failure -> SignInErrors.known(failure, false)
                        .orElseGet(() -> new SyncException(
                                ErrorCode.SIGN_IN,
                                "Azure gave no token for "
                                        + (clientId == null
                                                ? "a system-assigned managed identity."
                                                : "the managed identity " + clientId + "."),
                                "This method works only inside Azure. Check that the identity is assigned to this "
                                        + "resource, and give auth.client_id for a user-assigned one.",
                                failure)));
        String otherwise = "managed/" + requireNonNullElse(clientId, "system").toLowerCase(Locale.ROOT);
        return Msal.issued(result, TokenClaims.identity(requireNonNullElse(result.accessToken(), ""), otherwise));
    }
}
