package io.spsync.app.desktop.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.signin.PrivateFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A record in a private file, whose {@code format} says which release can read it.
 *
 * @param upgrade reads a file of an earlier format
 */
public record JsonFile<T>(Path path, Class<T> type, int format, Upgrade<T> upgrade) {
    static final ObjectMapper JSON = JsonMapper.builder()
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    public interface Upgrade<T> {
        T from(ObjectNode earlier) throws JsonProcessingException;
    }

    /** For a file that has had only one format. */
    public JsonFile(Path path, Class<T> type) {
        this(path, type, 1, earlier -> convert(earlier, type));
    }

    public static <T> T convert(JsonNode tree, Class<T> type) throws JsonProcessingException {
        return JSON.treeToValue(tree, type);
    }

    public Optional<T> read() {
        return new PrivateFile(path).read().map(this::parse);
    }

    public void write(T value) {
        new PrivateFile(path).write(JSON.valueToTree(value).toPrettyString() + "\n");
    }

    public void delete() {
        new PrivateFile(path).delete();
    }

    private T parse(String text) {
        try {
            JsonNode tree = JSON.readTree(text);
            if (tree.path("format").asInt() > format) {
                throw new SyncException(
                        ErrorCode.STATE_FORMAT,
                        path + " was saved by a newer release of SPSync.",
                        "Use that release. The file is untouched.");
            }
            if (tree.path("format").asInt() < 1) {
                throw damaged(null);
            }
            return tree.path("format").asInt() < format ? upgrade.from((ObjectNode) tree) : convert(tree, type);
        } catch (JsonProcessingException e) {
            throw damaged(e);
        }
    }

    private SyncException damaged(@Nullable Exception cause) {
        return new SyncException(
                ErrorCode.STATE_FORMAT,
                path + " is damaged.",
                "Restore it from a backup, or delete it. The copy is not affected.",
                cause);
    }
}
