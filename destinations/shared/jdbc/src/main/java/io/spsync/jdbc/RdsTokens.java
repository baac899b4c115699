package io.spsync.jdbc;

import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import java.time.Clock;
import java.time.Duration;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4FamilyHttpSigner;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.HttpSigner;

/** An RDS token is a presigned request, which the SDK's signer makes without the many megabytes of its RDS client. */
record RdsTokens(String host, int port, String user, String region, AwsCredentialsProvider credentials, Clock clock) {
    private static final Duration LIFETIME = Duration.ofMinutes(15);

    RdsTokens(String host, int port, String user, String region) {
        this(host, port, user, region, DefaultCredentialsProvider.builder().build(), Clock.systemUTC());
    }

    Secret next() {
        SdkHttpRequest connect = SdkHttpRequest.builder()
                .method(SdkHttpMethod.GET)
                .protocol("https")
                .host(host)
                .port(port)
                .encodedPath("/")
                .putRawQueryParameter("DBUser", user)
                .putRawQueryParameter("Action", "connect")
                .build();
        AwsCredentials identity = identity();
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(request -> request.identity(identity)
                        .request(connect)
                        .putProperty(AwsV4FamilyHttpSigner.SERVICE_SIGNING_NAME, "rds-db")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region)
                        .putProperty(
                                AwsV4FamilyHttpSigner.AUTH_LOCATION, AwsV4FamilyHttpSigner.AuthLocation.QUERY_STRING)
                        .putProperty(AwsV4FamilyHttpSigner.EXPIRATION_DURATION, LIFETIME)
                        .putProperty(HttpSigner.SIGNING_CLOCK, clock))
                .request();
        return new Secret(signed.getUri().toString().substring("https://".length()));
    }

    private AwsCredentials identity() {
        try {
            return credentials.resolveCredentials();
        } catch (RuntimeException none) {
            // The SDK's message may quote the output of a credential_process.
            throw new SyncException(
                    ErrorCode.SIGN_IN,
                    "destination.auth is aws_iam, and no AWS credentials were found.",
                    "Run under an AWS role, or set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
        }
    }
}
