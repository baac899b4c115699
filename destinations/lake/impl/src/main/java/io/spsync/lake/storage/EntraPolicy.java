package io.spsync.lake.storage;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpPipelineCallContext;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.policy.HttpPipelineSyncPolicy;
import io.spsync.core.Credential;
import io.spsync.core.Secret;
import org.jspecify.annotations.Nullable;

/** Signs each request with our own credential, which the SDK's policy would put a second cache in front of. */
final class EntraPolicy extends HttpPipelineSyncPolicy {
    private static final String BEARER = "Bearer ";

    private final Credential credential;

    /** A renewed token that no request has yet been let in with. */
    private volatile @Nullable Secret unproven;

    EntraPolicy(Credential credential) {
        this.credential = credential;
    }

    @Override
    protected void beforeSendingRequest(HttpPipelineCallContext context) {
        context.getHttpRequest()
                .setHeader(
                        HttpHeaderName.AUTHORIZATION,
                        BEARER + credential.token().reveal());
    }

    @Override
    protected HttpResponse afterReceivedResponse(HttpPipelineCallContext context, HttpResponse response) {
        if (response.getStatusCode() != 401) {
            unproven = null;
        }
        return response;
    }

    /** Whether there is now another token, worth trying, than the one that this reply refused. */
    boolean renewAfter(HttpResponse refusal) {
        Secret sent = new Secret(refusal.getRequest()
                .getHeaders()
                .getValue(HttpHeaderName.AUTHORIZATION)
                .substring(BEARER.length()));
        if (sent.equals(unproven)) {
            // A long-running watch may yet need a renewal later.
            unproven = null;
            return false;
        }
        Secret renewed = credential.renew(sent);
        unproven = renewed;
        return !renewed.equals(sent);
    }
}
