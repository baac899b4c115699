package io.spsync.app.desktop.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.signin.KeptSecret;
import io.spsync.signin.Keychain;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each replication's secrets: in the keychain if there is one that takes them, else in a private file. */
public record Vault(Path folder, @Nullable Keychain keychain) {
    record Entry(Map<String, String> variables) {}

    /** By the variable that stands for each. */
    public Map<String, String> read(SavedReplication saved) {
        if (saved.settings().variables().isEmpty()) {
            return Map.of();
        }
        String text = secret(saved.id()).read().orElseThrow(Vault::lost);
        try {
            Map<String, String> secrets =
                    JsonFile.JSON.readValue(text, Entry.class).variables();
            if (!secrets.keySet().containsAll(saved.settings().variables())) {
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
        secret(id).write(JsonFile.JSON.valueToTree(new Entry(secrets)).toString());
    }

    public void delete(String id) {
        secret(id).delete();
    }

    /** Completes the sentence "Its secrets are in". */
    public String place(String id) {
        return secret(id)
                .file()
                .map(file -> file + ", which only your account can read")
                .orElse("the system's keychain");
    }

    private KeptSecret secret(String id) {
        return new KeptSecret(folder, id, ".secret", keychain);
    }

    public static SyncException lost() {
        return new SyncException(
                ErrorCode.SIGN_IN,
                "The secrets of this replication cannot be found.",
                "Edit it, and enter them again.");
    }
}
