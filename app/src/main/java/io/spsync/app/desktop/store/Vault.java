package io.spsync.app.desktop.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.signin.PrivateFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Each replication's secrets: in the keychain if there is one that takes them, else in a private file. */
public final class Vault {
    private final Path folder;
    private final @Nullable Keychain keychain;

    record Entry(Map<String, String> variables) {}

    public Vault(Path folder, @Nullable Keychain keychain) {
        this.folder = folder;
        this.keychain = keychain;
    }

    /** By the variable that stands for each. */
    public Map<String, String> read(SavedReplication saved) {
        if (saved.variables().isEmpty()) {
            return Map.of();
        }
        String text = file(saved.id())
                .read()
                .or(() -> keychain == null ? Optional.empty() : keychain.read(saved.id()))
                .orElseThrow(Vault::lost);
        try {
            Map<String, String> secrets =
                    JsonFile.JSON.readValue(text, Entry.class).variables();
            if (!secrets.keySet().containsAll(saved.variables())) {
                throw lost();
            }
            return secrets;
        } catch (JsonProcessingException damaged) {
            // Not passed on as the cause, since it quotes the text.
            throw lost();
        }
    }

    public void write(String id, Map<String, String> secrets) {
        if (secrets.isEmpty()) {
            delete(id);
            return;
        }
        String text = JsonFile.JSON.valueToTree(new Entry(secrets)).toString();
        if (tryKeychain(chain -> chain.write(id, text))) {
            file(id).delete();
        } else {
            file(id).write(text);
        }
    }

    public void delete(String id) {
        file(id).delete();
        tryKeychain(chain -> chain.delete(id));
    }

    /** Completes the sentence "Its secrets are in". */
    public String place(String id) {
        return Files.exists(file(id).path())
                ? file(id).path() + ", which only your account can read"
                : "the system's keychain";
    }

    private boolean tryKeychain(Consumer<Keychain> call) {
        if (keychain == null) {
            return false;
        }
        try {
            call.accept(keychain);
            return true;
        } catch (RuntimeException unavailable) {
            return false;
        }
    }

    private PrivateFile file(String id) {
        return new PrivateFile(folder.resolve(id + ".secret"));
    }

    private static SyncException lost() {
        return new SyncException(
                ErrorCode.SIGN_IN,
                "The secrets of this replication cannot be found.",
                "Edit it, and enter them again.");
    }
}
