package io.spsync.engine;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import java.util.List;

/**
 * What to embed.
 *
 * @param model tells one model's vectors from another's: when it changes, every item is embedded again
 * @param columns by internal name, title, id or name in the copy; each list embeds those that it has, in this order
 */
public record EmbeddingRule(String model, List<String> columns) {
    /** Fails for vectors that the kind cannot index. */
    public static void requireRoomFor(int dimensions, Capabilities capabilities) {
        int most = capabilities.search().maxDimensions();
        if (dimensions > most) {
            throw new SyncException(
                    ErrorCode.EMBEDDING,
                    "The model's vectors have " + dimensions + " dimensions, and the destination indexes at most "
                            + most + ".",
                    "Ask for fewer with embedding.dimensions, or choose another model.");
        }
    }

    /** Fails for a kind that holds no vectors. */
    public static void requireIn(Capabilities capabilities) {
        if (capabilities.search().vectors() == Capabilities.Vectors.NONE) {
            throw SyncException.config(
                    "The config has `embedding`, but this kind of destination holds no vectors.",
                    "Remove the setting, or choose a search or vector destination.");
        }
    }
}
