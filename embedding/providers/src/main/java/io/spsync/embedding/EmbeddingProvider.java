package io.spsync.embedding;

import org.jspecify.annotations.Nullable;

/** The config's {@code embedding.provider}. */
public enum EmbeddingProvider {
    AZURE_OPENAI("Azure OpenAI", null),
    /** OpenAI, or whatever speaks its API. */
    OPENAI("The embedding service", "https://api.openai.com/v1"),
    OLLAMA("Ollama", "http://localhost:11434/v1"),
    /** In this process, from an add-on. */
    LOCAL("The local model", null);

    public static final String LOCAL_MODEL = "all-MiniLM-L6-v2";

    final String title;
    final @Nullable String defaultEndpoint;

    EmbeddingProvider(String title, @Nullable String defaultEndpoint) {
        this.title = title;
        this.defaultEndpoint = defaultEndpoint;
    }
}
