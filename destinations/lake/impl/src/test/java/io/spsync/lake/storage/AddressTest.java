package io.spsync.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Addresses are only parsed here: nothing is sent. */
class AddressTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            abfss://lake@acme.dfs.core.windows.net/a b/c/        |                                   | acme.blob.core.windows.net       | a b/c/
            wasbs://lake@acme.blob.core.windows.net              |                                   | acme.blob.core.windows.net       | ''
            https://ACME.dfs.core.usgovcloudapi.net/lake/a%20b+c | dataset_name=d                    | acme.blob.core.usgovcloudapi.net | a b+c/d/
            https://acme.z12.blob.storage.azure.net/lake         |                                   | acme.z12.blob.storage.azure.net  | ''
            https://acme.blob.core.windows.net/                  | dataset_name=lake                 | acme.blob.core.windows.net       | ''
            az://lake/a                                          | connection_string=AccountName=acme | acme.blob.core.windows.net      | a/
            AccountName=acme;EndpointSuffix=core.chinacloudapi.cn | dataset_name=lake/a              | acme.blob.core.chinacloudapi.cn  | a/
            """)
    void readsAzureAddressesAsTheyArePasted(String connection, @Nullable String option, String host, String prefix) {
        AzureAddress address = AzureAddress.of(connection, settings(connection, option));

        assertThat(address).isEqualTo(new AzureAddress("acme", "https://" + host, "lake", prefix, null, null));
        assertThat(address.uri()).isEqualTo("abfss://lake@" + host.replace(".blob.", ".dfs."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://acme.blob.core.windows.net/lake?sp=r&sig=a%2Bb= |
            abfss://lake@acme.dfs.core.windows.net | sas_token=?sp=r&sig=a%2Bb=
            az://lake | connection_string=BlobEndpoint=https://acme.blob.core.windows.net/;SharedAccessSignature=sp=r&sig=a%2Bb=
            """)
    void findsASasWhereverItIsGiven(String connection, @Nullable String option) {
        AzureAddress address = AzureAddress.of(connection, settings(connection, option));

        assertThat(address.sas()).isEqualTo(new Secret("sp=r&sig=a%2Bb="));
        assertThat(address.toString()).doesNotContain("sig");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                 |                               | neither a folder
            postgres://me:hush@127.0.0.1/db                    |                               | neither a folder
            host=db password=hush                              |                               | neither a folder
            Server=db;Password=hush                             |                               | neither a folder
            https://files.invalid/lake?sig=hush                |                               | not the address of an Azure
            abfss://lake@acme.dfs.core.windows.net.invalid/a   |                               | not the address of an Azure
            az://lake/a                                        | account_key=hush              | names no storage account
            https://acme.blob.core.windows.net                 | account_key=hush              | names no container
            abfss://My_Lake@acme.dfs.core.windows.net          |                               | names no container
            abfss://lake@acme.dfs.core.windows.net/../a        |                               | ends in a dot
            abfss://lake@acme.dfs.core.windows.net             | account_key=hush!             | not Base64
            abfss://lake@acme.dfs.core.windows.net             | sas_token=hush                | no sig=
            https://acme.blob.core.windows.net/lake?sig=hush   | account_key=hush              | more than one
            abfss://lake@acme.dfs.core.windows.net             | connection_string=AccountName=other | different storage accounts
            abfss://lake@acme.dfs.core.windows.net             | connection_string=hush        | no usable AccountName
            az://lake | connection_string=BlobEndpoint=https://files.invalid                   | only to Azure's own hosts
            az://lake | connection_string=BlobEndpoint=http://files.invalid;SharedAccessSignature=sig=hush | only over https
            s3://id:hush@bucket/a                              |                               | not of the form
            s3://bucket/a                                      | secret_access_key=hush        | Only one of
            s3://bucket/a                                      | endpoint=http://id:hush@127.0.0.1 | not a server's address
            s3://bucket/a                                      | region=EU (Ireland)           | not a region's code
            s3://bucket/a                                      | account_key=hush              | is on S3
            bucket/a                                           | secret_access_key=hush        | is a local folder
            """)
    void refusesWhatCannotBeRightWithoutQuotingIt(String connection, @Nullable String option, String problem) {
        assertThatExceptionOfType(SyncException.class)
                .isThrownBy(() -> Storages.open(settings(connection, option)))
                .matches(failure -> failure.code() == ErrorCode.CONFIG)
                .withMessageContaining(problem)
                .withMessageNotContaining("hush");
    }

    @Test
    void findsAFolderHoweverItIsSpelt() {
        Path expected = folder.resolve("my lake").resolve("sales");
        for (String connection : new String[] {
            "my lake", ".\\my lake\\", folder.resolve("my lake").toUri().toString()
        }) {
            assertThat(((LocalStorage) Storages.open(settings(connection, "dataset_name=sales"))).root())
                    .isEqualTo(expected);
        }
        assertThat(folder).isEmptyDirectory();
    }

    private DestinationSettings settings(String connection, @Nullable String option) {
        Map<String, String> options = new HashMap<>(Map.of("connection", connection));
        if (option != null) {
            String[] pair = option.split("=", 2);
            options.put(pair[0], pair[1]);
        }
        return new DestinationSettings(options, folder, false);
    }
}
