package io.spsync.app.config;

import io.spsync.core.EntraTokens;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param folder where relative paths start
 * @param state where the state is, for a kind that keeps none
 */
public record DestinationChoice(
        DestinationFactory factory,
        Map<String, String> options,
        Path folder,
        @Nullable DestinationChoice state) {

    public DestinationSettings settings(boolean readOnly, EntraTokens entra) {
        return new DestinationSettings(options, folder, readOnly, entra);
    }

    public Destination open(boolean readOnly, EntraTokens entra) {
        DestinationSettings settings = settings(readOnly, entra);
        if (state == null) {
            return factory.open(settings);
        }
        Destination apart = state.open(readOnly, entra);
        try {
            return factory.open(settings, apart);
        } catch (RuntimeException failure) {
            apart.close();
            throw failure;
        }
    }

    /** Leaves the values out, since some are secrets. */
    @Override
    public String toString() {
        return factory.kind() + options.keySet();
    }
}
