package io.spsync.app.config;

import io.spsync.core.Secret;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.embedding.EmbeddingProvider;
import io.spsync.embedding.EmbeddingSettings;
import io.spsync.engine.EmbeddingRule;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code embedding} section. */
final class EmbeddingReader {
    static final Keys KEYS = new Keys();

    private static final Key<EmbeddingProvider> PROVIDER =
            KEYS.choice("provider", EmbeddingProvider.class, "`azure_openai`, `openai`, `ollama` or `local`.");
    private static final Key<String> MODEL =
            KEYS.text("model", "The model's name. On Azure, the deployment's. `local` needs none.");
    private static final Key<List<String>> COLUMNS = KEYS.texts(
            "columns",
            "By internal name, title, id or name in the copy, such as `file_name`. Each list embeds those that it has, in this order.");
    private static final Key<String> ENDPOINT =
            KEYS.text("endpoint", "The service's address. Plain http is only for loopback.");
    private static final Key<String> API_KEY =
            KEYS.text("api_key", "The provider's key. Only `doctor` and the commands that write need its variable.");
    private static final Key<Integer> DIMENSIONS =
            KEYS.number("dimensions", "Asks for shorter vectors, of a model that offers them.");
    private static final Key<Integer> MAX_CHARACTERS =
            KEYS.number("max_characters", "The most of an item's text that is sent.");
    private static final Key<Integer> MAX_TOKENS_PER_MINUTE =
            KEYS.number("max_tokens_per_minute", "Caps what one process spends, to leave quota for other apps.");

    private static final List<Key<?>> REMOTE_KEYS =
            List.of(ENDPOINT, API_KEY, DIMENSIONS, MAX_CHARACTERS, MAX_TOKENS_PER_MINUTE);

    private final Section section;
    private final EmbeddingProvider provider;

    /** Each value's form is judged before what the keys need of each other. */
    EmbeddingReader(Setting setting, Supplier<DestinationFactory> kind) {
        section = setting.section().allow(KEYS.all());
        section.settings()
                .forEach((name, value) -> KEYS.all().stream()
                        .filter(key -> key.name().equals(name))
                        // A text may name a variable that only some commands need, so it is not expanded yet.
                        .filter(key -> key.shape() != Shape.Basic.TEXT || !value.isScalar())
                        .forEach(section::value));
        requireVectors(setting, kind.get());
        provider = section.require(PROVIDER, "Choose from: azure_openai, openai, ollama, local.")
                .choice(EmbeddingProvider.class);
        if (provider == EmbeddingProvider.LOCAL) {
            REMOTE_KEYS.stream().flatMap(key -> section.find(key).stream()).forEach(remote -> {
                throw remote.error("`provider: local` takes no " + remote.name() + ".", "Remove it.");
            });
        }
        int most = kind.get().capabilities().search().maxDimensions();
        section.find(DIMENSIONS).filter(given -> given.positiveNumber() > most).ifPresent(given -> {
            throw given.error(
                    "The destination " + kind.get().kind() + " indexes at most " + most + " dimensions.",
                    "Ask for fewer.");
        });
    }

    /** It needs no secret, so that the commands which never embed need none. */
    EmbeddingRule rule() {
        String remedy = "Name the columns whose text is embedded, like [Title, Description].";
        Integer dimensions = number(DIMENSIONS);
        return new EmbeddingRule(
                model() + (dimensions == null ? "" : " (" + dimensions + " dimensions)"),
                section.require(COLUMNS, remedy).someEntries(remedy).stream()
                        .map(Setting::text)
                        .distinct()
                        .toList());
    }

    EmbeddingSettings settings() {
        Optional<Setting> endpoint = section.find(ENDPOINT);
        if (provider == EmbeddingProvider.AZURE_OPENAI) {
            section.require(ENDPOINT, "Add the resource's, like https://NAME.openai.azure.com.");
        } else if (provider == EmbeddingProvider.OPENAI && endpoint.isEmpty()) {
            section.require(API_KEY, "Add OpenAI's key, or the `endpoint` of another service.");
        }
        return new EmbeddingSettings(
                provider,
                model(),
                endpoint.map(Setting::text).orElse(null),
                section.find(API_KEY).map(key -> new Secret(key.text().strip())).orElse(null),
                number(DIMENSIONS),
                number(MAX_CHARACTERS),
                number(MAX_TOKENS_PER_MINUTE));
    }

    private static void requireVectors(Setting setting, DestinationFactory kind) {
        Predicate<DestinationFactory> able =
                other -> other.capabilities().search().vectors() != Capabilities.Vectors.NONE;
        if (!able.test(kind)) {
            throw setting.error(
                    "The config has `embedding`, but the destination " + kind.kind() + " holds no vectors.",
                    "Remove the setting, or choose a kind from: "
                            + DestinationFactory.installed().stream()
                                    .filter(able)
                                    .map(DestinationFactory::kind)
                                    .sorted()
                                    .collect(Collectors.joining(", "))
                            + ".");
        }
    }

    private String model() {
        if (provider != EmbeddingProvider.LOCAL) {
            return section.require(MODEL, "Add the model's name or, on Azure, the deployment's.")
                    .text()
                    .strip();
        }
        String only = EmbeddingProvider.LOCAL_MODEL;
        section.find(MODEL)
                .filter(given -> !given.word().matches("(sentence-transformers/)?all-minilm(-l6-v2)?"))
                .ifPresent(given -> {
                    throw given.error(
                            "`provider: local` has no model " + given.typed() + ".",
                            "Write " + only + ", or remove the line.");
                });
        return only;
    }

    private @Nullable Integer number(Key<Integer> key) {
        return section.value(key).orElse(null);
    }
}
