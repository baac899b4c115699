package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Who makes the vectors of a search or vector destination. */
public enum Vectors {
    NONE("No vectors"),
    LOCAL("On this computer"),
    AZURE_OPENAI("Azure OpenAI"),
    OPENAI("OpenAI"),
    OLLAMA("Ollama");

    private final String label;

    Vectors(String label) {
        this.label = label;
    }

    static Vectors of(String provider) {
        return Stream.of(values())
                .filter(each -> each.provider().equalsIgnoreCase(provider))
                .findFirst()
                .orElse(NONE);
    }

    static Vectors in(Settings config) {
        return of(Part.VECTORS.kind(config));
    }

    public String provider() {
        return this == NONE ? "" : name().toLowerCase(Locale.ROOT);
    }

    public String label() {
        return label;
    }

    Choices pick(Choices before) {
        List<String> columns = Part.VECTORS.get(before.settings()).texts("columns");
        Settings fresh = Settings.NONE.with("columns", columns.isEmpty() ? List.of("Title") : columns);
        return Part.VECTORS.switchTo(before, provider(), this == NONE ? Settings.NONE : fresh);
    }

    Form form() {
        String sent = this == LOCAL ? "Their text stays on this computer." : "Their text is sent to " + label + ".";
        Field columns = Field.required("columns", "Their names in SharePoint, with commas between. " + sent)
                .called("Columns to make vectors of")
                .as(Field.Type.NAMES);
        Field model = Field.required("model", this == AZURE_OPENAI ? "The deployment's name." : "The model's name.")
                .like(this == OLLAMA ? "nomic-embed-text" : "text-embedding-3-small");
        Field key = Field.optional("api_key", "Without one, the replication's own sign-in is used.")
                .called("Provider's API key")
                .as(Field.Type.SECRET);
        Field elsewhere = Field.optional("endpoint", "Another address than the usual one.")
                .called("Provider's address");
        return new Form(
                Part.VECTORS,
                switch (this) {
                    case NONE -> List.of();
                    case LOCAL -> List.of(columns);
                    case AZURE_OPENAI ->
                        List.of(
                                columns,
                                model,
                                Field.required("endpoint", "From the resource's page in Azure.")
                                        .called("Provider's address")
                                        .like("https://name.openai.azure.com"),
                                key);
                    case OPENAI -> List.of(columns, model, key.explained("OpenAI's own service needs one."), elsewhere);
                    case OLLAMA -> List.of(columns, model, elsewhere);
                });
    }
}
