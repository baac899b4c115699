package io.spsync.app.desktop.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.signin.Keychain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultTest {
    private static final Map<String, String> SECRETS = Map.of("SPSYNC_TOKEN", "p\"ä\nss");
    private static final SavedReplication SALES = SavedReplication.unsaved(
            "sales",
            "Sales",
            Settings.NONE.with("auth", Settings.NONE.withVariable("token", "SPSYNC_TOKEN")),
            Titles.NONE);

    @TempDir
    Path folder;

    private final FakeKeychain keychain = new FakeKeychain();

    @Test
    void withAKeychainNoFileHoldsASecret() {
        new Vault(folder, null).write("sales", Map.of("SPSYNC_TOKEN", "older"));
        Vault vault = new Vault(folder, keychain);

        vault.write("sales", SECRETS);

        assertThat(vault.read(SALES)).isEqualTo(SECRETS);
        assertThat(folder).isEmptyDirectory();
        vault.delete("sales");
        assertThat(keychain.entries).isEmpty();
        assertThatThrownBy(() -> vault.read(SALES)).hasMessageContaining("enter them again");
    }

    @Test
    void whenTheKeychainRefusesAPrivateFileTakesOver() throws IOException {
        Vault vault = new Vault(folder, keychain);
        vault.write("sales", Map.of("SPSYNC_TOKEN", "older"));
        keychain.locked = true;

        vault.write("sales", SECRETS);

        assertThat(vault.read(SALES)).isEqualTo(SECRETS);
        assertThat(vault.place("sales")).contains("sales.secret");
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(Files.getPosixFilePermissions(folder.resolve("sales.secret")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    private static final class FakeKeychain implements Keychain {
        final Map<String, String> entries = new HashMap<>();
        boolean locked;

        @Override
        public Optional<String> read(String entry) {
            return Optional.ofNullable(entries.get(entry));
        }

        @Override
        public void write(String entry, String text) {
            if (locked) {
                throw new IllegalStateException("locked");
            }
            entries.put(entry, text);
        }

        @Override
        public void delete(String entry) {
            entries.remove(entry);
        }
    }
}
