package io.spsync.lake.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.azure.storage.common.StorageSharedKeyCredential;
import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.sync.FakeTime;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Logins on the real servers, and scripted replies for what they cannot be made to do. */
class RemoteFaultsTest {
    private static final byte[] OURS = "ours".getBytes(UTF_8);

    private final FakeTime time = new FakeTime();
    private final Queue<Answer> script = new ConcurrentLinkedQueue<>();
    private final List<ReceivedRequest> asked = new CopyOnWriteArrayList<>();

    @AutoClose
    private final LoopbackServer server = new LoopbackServer(request -> {
        asked.add(request);
        return script.remove();
    });

    @Test
    void aConditionalWriteWhoseReplyWasLostIsKnownForOurs() {
        script.addAll(List.of(Answer.LOST, azure(409, "BlobAlreadyExists"), file("ours")));

        assertThat(scriptedAzure().create("f", OURS)).isTrue();
        assertThat(asked.get(0).header("If-None-Match")).isEqualTo("*");
    }

    @Test
    void orIsReportedAsUnknownButNeverAsUnwritten() {
        script.addAll(List.of(azure(500, "OperationTimedOut"), azure(412, "ConditionNotMet"), file("theirs")));

        fails(ErrorCode.DESTINATION_UNAVAILABLE, () -> scriptedAzure().replace("f", "0x1", OURS));
    }

    @Test
    void aBusyServiceIsTriedAgainAndAtLastReported() {
        for (int tries = 0; tries < 7; tries++) {
            script.add(s3(503, "SlowDown"));
        }

        fails(ErrorCode.DESTINATION_UNAVAILABLE, () -> scriptedS3().read("f")).withMessageContaining("503 SlowDown");
        assertThat(time.sleeps()).hasSize(6);
    }

    @Test
    void aConnectionThatKeepsFailingIsReportedInPlainWords() {
        script.addAll(Collections.nCopies(20, Answer.LOST));

        fails(ErrorCode.DESTINATION_UNAVAILABLE, () -> scriptedS3().read("f"))
                .withMessageContaining("did not answer (the connection was lost)");
    }

    @Test
    void aServerThatIgnoresConditionsIsRefused() {
        script.addAll(List.of(s3(412, "PreconditionFailed"), file("")));

        fails(ErrorCode.DESTINATION_REFUSED, () -> scriptedS3().create("f", OURS))
                .withMessageContaining("conditional writes");
        assertThat(asked).extracting(ReceivedRequest::path).containsOnly("/bucket/_spsync/probe");
    }

    @Test
    void aRefusedEntraTokenIsRenewedOnce() {
        Storage storage = scriptedAzure();
        Answer refusal = azure(401, "InvalidAuthenticationInfo");
        script.addAll(List.of(refusal, file("ours"), azure(403, "AuthorizationPermissionMismatch")));

        assertThat(storage.read("f").orElseThrow().bytes()).isEqualTo(OURS);
        fails(ErrorCode.DESTINATION_REFUSED, () -> storage.read("f")).withMessageContaining("Blob Data Contributor");
        script.addAll(List.of(refusal, refusal));
        fails(ErrorCode.DESTINATION_REFUSED, () -> storage.read("f")).withMessageNotContaining("token-");

        assertThat(asked)
                .extracting(request -> request.header("Authorization"))
                .containsExactly(
                        "Bearer token-", "Bearer token-+", "Bearer token-+", "Bearer token-+", "Bearer token-++");
    }

    @Test
    void theFoldersOfAHierarchicalNamespaceAreNoFiles() {
        String blob = "<Blob><Name>%s</Name><Properties><Last-Modified>Mon, 05 Jan 2026 10:00:00 GMT</Last-Modified>"
                + "<Content-Length>0</Content-Length></Properties><Metadata>%s</Metadata></Blob>";
        script.add(xml(
                200,
                "<EnumerationResults><Blobs>" + blob.formatted("t", "<hdi_isfolder>true</hdi_isfolder>")
                        + "</Blobs><NextMarker>more</NextMarker></EnumerationResults>"));
        script.add(xml(
                200,
                "<EnumerationResults><Blobs>" + blob.formatted("t/f", "")
                        + "</Blobs><NextMarker/></EnumerationResults>"));

        assertThat(scriptedAzure().list("t")).extracting(Storage.Entry::path).containsExactly("t/f");
        assertThat(asked.get(1).query()).containsEntry("marker", "more").containsEntry("include", "metadata");
    }

    @Test
    void azuriteTakesAKeyOrASasAndRefusesWrongOnes() {
        try (TestStorage place = TestStorage.azurite()) {
            DestinationSettings settings = place.settings(false, time);
            AzureAddress azurite = AzureAddress.of(settings.options().get("connection"), settings);
            String container = UUID.randomUUID().toString();
            String url = azurite.endpoint() + "/" + container;
            String sas = new BlobContainerClientBuilder()
                    .endpoint(url)
                    .credential(new StorageSharedKeyCredential(
                            azurite.account(), azurite.key().reveal()))
                    .buildClient()
                    .generateSas(new BlobServiceSasSignatureValues(
                            OffsetDateTime.now(ZoneOffset.UTC).plusHours(1),
                            BlobContainerSasPermission.parse("rcwdl")));
            Storage byKey =
                    open(Map.of("connection", url, "account_key", azurite.key().reveal()));
            Storage bySas = open(Map.of("connection", url + "?" + sas));

            assertThat(byKey.list("")).isEmpty();
            assertThat(byKey.create("f", OURS)).as("in a new container").isTrue();
            assertThat(bySas.replace("f", bySas.read("f").orElseThrow().version(), new byte[1]))
                    .isTrue();
            bySas.delete("f");
            assertThat(bySas.list("")).isEmpty();

            fails(
                            ErrorCode.DESTINATION_REFUSED,
                            () -> open(Map.of("connection", url, "account_key", "hush"))
                                    .find("f"))
                    .withMessageContainingAll("403", "account's key");
            fails(
                            ErrorCode.DESTINATION_REFUSED,
                            () -> open(Map.of("connection", url + "?" + sas.replace("sig=", "sig=hush")))
                                    .read("f"))
                    .withMessageContaining("SAS")
                    .withMessageNotContaining("hush");
        }
    }

    @Test
    void seaweedFsRefusesAWrongSecretAndAMissingBucket() {
        try (TestStorage place = TestStorage.seaweedFs()) {
            Map<String, String> options =
                    new HashMap<>(place.settings(false, time).options());
            options.put("connection", "s3://no-such-bucket");
            fails(ErrorCode.DESTINATION_REFUSED, () -> open(options).list(""))
                    .withMessageContaining("Create the bucket");

            options.put("secret_access_key", "hush");
            fails(ErrorCode.DESTINATION_REFUSED, () -> open(options).write("f", OURS))
                    .withMessageContainingAll("403", "secret_access_key")
                    .withMessageNotContaining("hush");
        }
    }

    private Storage scriptedAzure() {
        return open(Map.of("connection", server.url() + "/acme/lake"));
    }

    private Storage scriptedS3() {
        return open(Map.of(
                "connection", "s3://bucket",
                "endpoint", server.url(),
                "region", "us-east-1",
                "access_key_id", "id",
                "secret_access_key", "secret"));
    }

    private Storage open(Map<String, String> options) {
        EntraTokens entra = service -> {
            assertThat(service).isEqualTo(EntraTokens.Service.AZURE_STORAGE);
            return new EverNewTokens();
        };
        return Storages.open(new DestinationSettings(options, Path.of(""), false, entra, time));
    }

    private static Answer file(String text) {
        return new Answer(200, Map.of("ETag", "\"0x2\""), text);
    }

    private static Answer azure(int status, String code) {
        return s3(status, code).header("x-ms-error-code", code);
    }

    private static Answer s3(int status, String code) {
        return xml(status, "<Error><Code>" + code + "</Code><Message>hush</Message></Error>");
    }

    private static Answer xml(int status, String body) {
        return new Answer(status, Map.of("Content-Type", "application/xml"), body);
    }

    private static ThrowableAssertAlternative<SyncException> fails(ErrorCode code, ThrowingCallable call) {
        return assertThatExceptionOfType(SyncException.class)
                .isThrownBy(call)
                .satisfies(failure ->
                        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code));
    }

    private static final class EverNewTokens implements Credential {
        private volatile Secret token = new Secret("token-");

        @Override
        public Secret token() {
            return token;
        }

        @Override
        public Secret renew(Secret rejected) {
            token = new Secret(rejected.reveal() + "+");
            return token;
        }

        @Override
        public String identity() {
            return "test";
        }
    }
}
