package io.spsync.lake.storage;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A bucket of Amazon S3, or of a server that speaks its API. */
record S3Bucket(S3Client client, String name) implements Bucket {
    /** The SDK takes an endpoint from the environment and from profiles too, so any server may be behind it. */
    @Override
    public boolean surelyKeepsConditions() {
        return false;
    }

    @Override
    public String uri() {
        return "s3://" + name;
    }

    @Override
    public Optional<Storage.Entry> find(String key) {
        return ifThere(() -> client.headObject(head -> head.bucket(name).key(key)))
                .map(file -> new Storage.Entry(key, file.contentLength(), file.lastModified()));
    }

    @Override
    public Optional<Storage.Content> read(String key) {
        return ifThere(() -> client.getObjectAsBytes(get -> get.bucket(name).key(key)))
                .map(file -> new Storage.Content(
                        file.asByteArrayUnsafe(), file.response().eTag()));
    }

    @Override
    public Optional<byte[]> read(String key, long offset, int length) {
        String range = "bytes=" + offset + "-" + (offset + length - 1);
        try {
            return ifThere(() -> client.getObjectAsBytes(
                            get -> get.bucket(name).key(key).range(range))
                    .asByteArrayUnsafe());
        } catch (S3Exception failure) {
            if (failure.statusCode() == 416) {
                return Optional.of(new byte[0]);
            }
            throw failure;
        }
    }

    @Override
    public void write(String key, byte[] bytes) {
        client.putObject(put -> put.bucket(name).key(key), RequestBody.fromBytes(bytes));
    }

    @Override
    public void write(String key, Path source) {
        client.putObject(put -> put.bucket(name).key(key), RequestBody.fromFile(source));
    }

    @Override
    public boolean writeIf(String key, @Nullable String version, byte[] bytes) {
        try {
            client.putObject(
                    put -> put.bucket(name).key(key).ifMatch(version).ifNoneMatch(version == null ? "*" : null),
                    RequestBody.fromBytes(bytes));
            return true;
        } catch (S3Exception failure) {
            if (failure.statusCode() == 412 || (version != null && isAbsence(failure))) {
                return false;
            }
            throw failure;
        }
    }

    @Override
    public List<Storage.Entry> list(String prefix) {
        return client.listObjectsV2Paginator(list -> list.bucket(name).prefix(prefix)).contents().stream()
                // Consoles and Hadoop mark folders with such keys.
                .filter(file -> !file.key().endsWith("/"))
                .map(file -> new Storage.Entry(file.key(), file.size(), file.lastModified()))
                .toList();
    }

    @Override
    public void delete(String key) {
        ifThere(() -> client.deleteObject(delete -> delete.bucket(name).key(key)));
    }

    @Override
    public Optional<SyncException> explain(RuntimeException failure) {
        if (failure instanceof SdkClientException && !(failure.getCause() instanceof IOException)) {
            return Optional.of(SyncException.unavailable(
                    "The storage " + uri() + " gave no usable answer.",
                    "Check the endpoint and the network, then run again."));
        }
        if (!(failure instanceof S3Exception reply)) {
            return Optional.empty();
        }
        int status = reply.statusCode();
        String code = code(reply);
        if (RemoteStorage.isTransient(status)
                || code.equals("RequestTimeout")
                || code.equals("ConditionalRequestConflict")) {
            return Optional.of(
                    RemoteStorage.answered(ErrorCode.DESTINATION_UNAVAILABLE, uri(), status, code, "Run again later."));
        }
        String remedy = switch (code) {
            case "NoSuchBucket" -> "Create the bucket, or correct its name.";
            case "InvalidAccessKeyId", "SignatureDoesNotMatch" -> "Check access_key_id and secret_access_key.";
            case "ExpiredToken" -> "Renew the AWS credentials.";
            case "RequestTimeTooSkewed" -> "Correct this machine's clock.";
            case "PermanentRedirect", "AuthorizationHeaderMalformed" -> "Set destination.region to the bucket's.";
            default ->
                switch (status) {
                    case 401, 403 ->
                        "Check the credentials, and that they allow s3:ListBucket, s3:GetObject, s3:PutObject and"
                                + " s3:DeleteObject.";
                    case 501 -> "Use a server, or a version of it, that supports conditional writes.";
                    default -> "Check the connection, the region and the endpoint.";
                };
        };
        return Optional.of(RemoteStorage.answered(ErrorCode.DESTINATION_REFUSED, uri(), status, code, remedy));
    }

    @Override
    public void close() {
        client.close();
    }

    private static <T> Optional<T> ifThere(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (S3Exception failure) {
            if (isAbsence(failure)) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private static boolean isAbsence(S3Exception failure) {
        return failure.statusCode() == 404 && !code(failure).equals("NoSuchBucket");
    }

    private static String code(S3Exception failure) {
        return failure.awsErrorDetails() == null
                ? ""
                : Objects.requireNonNullElse(failure.awsErrorDetails().errorCode(), "");
    }
}
