package io.spsync.lake.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.credential.AzureSasCredential;
import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Configuration;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.blob.models.BlobDownloadContentResponse;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import io.spsync.core.EntraTokens;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.net.Network;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A container, with or without a hierarchical namespace, through the Blob API. */
final class AzureBucket implements Bucket {
    private static final int BLOCK = 8 << 20;
    private static final HttpHeaderName ERROR_CODE = HttpHeaderName.fromString("x-ms-error-code");
    private static final Set<String> CONDITION_FAILED = Set.of("BlobAlreadyExists", "ConditionNotMet", "BlobNotFound");

    /** One for the process, as Java 17 cannot close it. */
    private static final HttpClient HTTP = new JdkHttpClientBuilder(java.net.http.HttpClient.newBuilder()
                    .proxy(Network.current().proxies())
                    .sslContext(Network.current().tls()))
            // The SDK would otherwise read HTTPS_PROXY by rules of its own.
            .configuration(Configuration.NONE)
            .connectionTimeout(Duration.ofSeconds(15))
            .responseTimeout(Duration.ofMinutes(5))
            .build();

    private final AzureAddress address;
    private final boolean oneLake;
    private final BlobContainerClient container;
    private final @Nullable EntraPolicy entra;

    /**
     * @param oneLake whether it is a Fabric workspace. OneLake has the Blob API, but nobody has recorded how exactly, so
     *     less of it is relied on.
     */
    AzureBucket(AzureAddress address, EntraTokens tokens, boolean oneLake) {
        this.oneLake = oneLake;
        this.address = address;
        BlobContainerClientBuilder builder = new BlobContainerClientBuilder()
                .endpoint(address.endpoint())
                .containerName(address.container())
                .httpClient(HTTP)
                .addPolicy(new ProxyPolicy())
                // The SDK's newest reaches some regions and clouds late.
                .serviceVersion(BlobServiceVersion.V2023_11_03)
                .retryOptions(new RequestRetryOptions(RetryPolicyType.FIXED, 1, (Duration) null, null, null, null));
        EntraPolicy policy = null;
        if (address.key() != null) {
            builder.credential(new StorageSharedKeyCredential(
                    address.account(), address.key().reveal()));
        } else if (address.sas() != null) {
            builder.credential(new AzureSasCredential(address.sas().reveal()));
        } else {
            policy = new EntraPolicy(tokens.of(EntraTokens.Service.AZURE_STORAGE));
            builder.addPolicy(policy);
        }
        this.entra = policy;
        this.container = builder.buildClient();
    }

    @Override
    public String uri() {
        return address.uri();
    }

    @Override
    public boolean surelyKeepsConditions() {
        return !oneLake;
    }

    @Override
    public Optional<Storage.Entry> find(String key) {
        return ifThere(blob(key)::getProperties)
                .filter(file -> !isFolder(file.getMetadata()))
                .map(file -> new Storage.Entry(
                        key, file.getBlobSize(), file.getLastModified().toInstant()));
    }

    @Override
    public Optional<Storage.Content> read(String key) {
        return ifThere(() -> download(key, null))
                .map(file -> new Storage.Content(
                        file.getValue().toBytes(), file.getDeserializedHeaders().getETag()));
    }

    @Override
    public Optional<byte[]> read(String key, long offset, int length) {
        try {
            return ifThere(() -> download(key, new BlobRange(offset, (long) length))
                    .getValue()
                    .toBytes());
        } catch (HttpResponseException failure) {
            if (failure.getResponse().getStatusCode() == 416) {
                return Optional.of(new byte[0]);
            }
            throw failure;
        }
    }

    @Override
    public void write(String key, byte[] bytes) {
        upload(key, bytes, new BlobRequestConditions());
    }

    /** Readers see the old file until the list of blocks is committed. */
    @Override
    public void write(String key, Path source) {
        try (InputStream in = Files.newInputStream(source)) {
            if (Files.size(source) <= BLOCK) {
                write(key, in.readAllBytes());
                return;
            }
            List<String> blocks = new ArrayList<>();
            for (byte[] block = in.readNBytes(BLOCK); block.length > 0; block = in.readNBytes(BLOCK)) {
                String id = Base64.getEncoder()
                        .encodeToString(UUID.randomUUID().toString().getBytes(UTF_8));
                BinaryData data = BinaryData.fromBytes(block);
                inContainer(() -> blob(key).stageBlock(id, data));
                blocks.add(id);
            }
            blob(key).commitBlockList(blocks, true);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    @Override
    public boolean writeIf(String key, @Nullable String version, byte[] bytes) {
        try {
            upload(
                    key,
                    bytes,
                    new BlobRequestConditions().setIfMatch(version).setIfNoneMatch(version == null ? "*" : null));
            return true;
        } catch (HttpResponseException failure) {
            if (CONDITION_FAILED.contains(code(failure))) {
                return false;
            }
            throw failure;
        }
    }

    @Override
    public List<Storage.Entry> list(String prefix) {
        if (!oneLake) {
            return listBlobs(prefix);
        }
        // Right also if OneLake lists only whole folders, or spells the lakehouse otherwise than it was asked.
        String item = prefix.substring(0, prefix.indexOf('/'));
        return listBlobs(prefix.substring(0, prefix.lastIndexOf('/') + 1)).stream()
                .map(file -> new Storage.Entry(
                        item + file.path().substring(Math.max(0, file.path().indexOf('/'))),
                        file.size(),
                        file.modified()))
                .filter(file -> file.path().startsWith(prefix))
                .toList();
    }

    private List<Storage.Entry> listBlobs(String prefix) {
        ListBlobsOptions options = new ListBlobsOptions()
                .setPrefix(prefix.isEmpty() ? null : prefix)
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        return ifThere(() -> container.listBlobs(options, null).stream()
                        .filter(file ->
                                !isFolder(file.getMetadata()) && !file.getName().endsWith("/"))
                        .map(file -> new Storage.Entry(
                                file.getName(),
                                file.getProperties().getContentLength(),
                                file.getProperties().getLastModified().toInstant()))
                        .toList())
                .orElse(List.of());
    }

    @Override
    public void delete(String key) {
        ifThere(blob(key)::deleteIfExists);
    }

    @Override
    public Optional<SyncException> explain(RuntimeException failure) {
        if (!(failure instanceof HttpResponseException reply)) {
            return Optional.empty();
        }
        int status = reply.getResponse().getStatusCode();
        String code = code(reply);
        // A rival's commit discards the blocks that we have staged.
        if (RemoteStorage.isTransient(status)
                || code.equals("InvalidBlockList")
                || (status == 401 && entra != null && entra.renewAfter(reply.getResponse()))) {
            return Optional.of(
                    RemoteStorage.answered(ErrorCode.DESTINATION_UNAVAILABLE, uri(), status, code, "Run again later."));
        }
        return Optional.of(
                RemoteStorage.answered(ErrorCode.DESTINATION_REFUSED, uri(), status, code, remedy(status, code)));
    }

    @Override
    public void close() {}

    private String remedy(int status, String code) {
        if (oneLake) {
            return status == 401 || status == 403
                    ? "Give the identity that SPSync signs in as the role Contributor in the workspace, and have a Fabric"
                            + " admin allow apps outside Fabric to access OneLake."
                    : "Check that the workspace and the lakehouse exist, and that their capacity is running. SPSync"
                            + " creates neither.";
        }
        if (status != 401 && status != 403) {
            return "Check the address, and the account's settings in the Azure portal.";
        }
        String login = address.key() != null
                ? "Check the account's key, that the account allows access by key, and this machine's clock."
                : address.sas() != null
                        ? "Use a SAS that has not expired and allows read, create, write, delete and list."
                        : "Give the identity that SPSync signs in as the role Storage Blob Data Contributor, in the"
                                + " account's own tenant.";
        return code.equals("AuthorizationFailure")
                ? "Check that the account's firewall lets this machine in, and that the container exists. " + login
                : login;
    }

    private BlockBlobClient blob(String key) {
        return container.getBlobClient(key).getBlockBlobClient();
    }

    private BlobDownloadContentResponse download(String key, @Nullable BlobRange range) {
        return blob(key).downloadContentWithResponse(null, null, range, false, null, Context.NONE);
    }

    private void upload(String key, byte[] bytes, BlobRequestConditions conditions) {
        inContainer(() -> blob(key)
                .uploadWithResponse(
                        new BlockBlobSimpleUploadOptions(BinaryData.fromBytes(bytes)).setRequestConditions(conditions),
                        null,
                        Context.NONE));
    }

    private void inContainer(Runnable write) {
        try {
            write.run();
        } catch (HttpResponseException failure) {
            if (oneLake || !code(failure).equals("ContainerNotFound")) {
                throw failure;
            }
            container.createIfNotExists();
            write.run();
        }
    }

    /** A hierarchical namespace shows each folder as an empty blob. */
    private static boolean isFolder(@Nullable Map<String, String> metadata) {
        return metadata != null
                && metadata.entrySet().stream()
                        .anyMatch(pair -> pair.getKey().equalsIgnoreCase("hdi_isfolder")
                                && Boolean.parseBoolean(pair.getValue()));
    }

    private static <T> Optional<T> ifThere(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (HttpResponseException failure) {
            if (failure.getResponse().getStatusCode() == 404) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private static String code(HttpResponseException failure) {
        return Objects.requireNonNullElse(failure.getResponse().getHeaders().getValue(ERROR_CODE), "");
    }
}
