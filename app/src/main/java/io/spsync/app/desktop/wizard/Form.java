package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.core.SyncException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fields of one kind of sign-in, destination or provider of vectors. */
record Form(Part part, List<Field> fields) {
    /** Set on a form that the page sends by itself while the user is still typing. */
    static final String UNFINISHED = "unfinished";

    private static final Pattern AZURE_SECRET = Pattern.compile("(?i)\\b(sig|AccountKey)=");

    /** Windows' "Copy as path", shells and source code put quotes around a value. */
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]+)\"|'([^']+)'|“([^”]+)”");

    List<Field.Filled> filled(Choices choices) {
        Settings values = part.get(choices.settings());
        return fields.stream()
                .map(field -> new Field.Filled(
                        field, part.inputName(field.key()), shown(field, values), isKept(field, choices)))
                .toList();
    }

    /**
     * Takes what was changed, except what {@link #checkTyped} refuses. A secret is never sent back to the browser, so an
     * empty field keeps it, and it is taken only when a button is pressed.
     *
     * @param folder where a relative path starts
     */
    Choices read(Choices before, PageRequest request, Path folder) {
        Choices after = before;
        for (Field field : fields) {
            if (request.has(part.inputName(field.key()))) {
                after = read(field, after, request, folder);
            }
        }
        return after;
    }

    /** A plain field is saved and exported in the clear, and Azure shows addresses with a key or SAS in them. */
    void checkTyped(PageRequest request) {
        for (Field field : fields) {
            if (exposesSecret(field, typed(field, request))) {
                throw SyncException.config(
                        field.label() + " holds a key or a SAS.",
                        "Give the address alone, and the secret in its own field.");
            }
        }
    }

    void checkFilled(Choices choices) {
        for (Field.Filled input : filled(choices)) {
            if (input.field().required() && input.value().isEmpty() && !input.kept()) {
                throw SyncException.config(
                        input.field().label() + " is empty.", input.field().help());
            }
        }
    }

    /** What is known so far. A required value that is not stands as a variable, which a config may leave unset. */
    Settings withGaps(Settings config) {
        Settings values = part.get(config);
        for (Field field : fields) {
            if (field.required() && !values.has(field.key())) {
                values = values.withVariable(field.key(), part.variable(field.key()));
            }
        }
        return part.put(config, values);
    }

    Choices withSecretsOf(Choices earlier, Choices now) {
        Choices result = now;
        if (part.kind(earlier.settings()).equals(part.kind(now.settings()))) {
            for (String variable : part.get(now.settings()).variables()) {
                result = result.withSecret(
                        variable,
                        earlier.secrets().getOrDefault(variable, now.secrets().get(variable)));
            }
        }
        return result;
    }

    private Choices read(Field field, Choices before, PageRequest request, Path folder) {
        String key = field.key();
        String typed = typed(field, request);
        Settings values = part.get(before.settings());
        String variable = values.variables(key).stream().findFirst().orElse(part.variable(key));
        boolean unfinished = request.has(UNFINISHED);
        if (typed.isEmpty() && !unfinished && request.all("forget").contains(part.inputName(key))) {
            return with(before, values.without(key)).withSecret(variable, null);
        } else if (typed.equals(shown(field, values)) || exposesSecret(field, typed)) {
            return before;
        } else if (field.isSecret(typed)) {
            return unfinished
                    ? before
                    : with(before, values.withVariable(key, variable)).withSecret(variable, typed);
        } else if (typed.isEmpty()
                && field.type() == Field.Type.ADDRESS
                && before.secrets().containsKey(variable)) {
            return with(before, values.withVariable(key, variable));
        }
        return with(
                before,
                switch (field.type()) {
                    case NAMES ->
                        values.with(
                                key,
                                Stream.of(typed.split(","))
                                        .map(String::strip)
                                        .filter(name -> !name.isEmpty())
                                        .toList());
                    case PATH -> values.with(key, absolute(folder, typed));
                    case TEXT, SECRET, ADDRESS -> values.with(key, typed);
                });
    }

    private Choices with(Choices choices, Settings values) {
        return choices.with(config -> part.put(config, values));
    }

    private boolean isKept(Field field, Choices choices) {
        return part.get(choices.settings()).variables(field.key()).stream().anyMatch(choices.secrets()::containsKey);
    }

    private static String shown(Field field, Settings values) {
        boolean hidden = field.type() == Field.Type.SECRET
                || !values.variables(field.key()).isEmpty();
        return hidden ? "" : String.join(", ", values.texts(field.key()));
    }

    private String typed(Field field, PageRequest request) {
        String typed = request.text(part.inputName(field.key()));
        // A password may really start and end with a quote.
        boolean mayBeQuoted = !field.key().endsWith("password") && field.type() != Field.Type.NAMES;
        return mayBeQuoted && QUOTED.matcher(typed).matches()
                ? typed.substring(1, typed.length() - 1).strip()
                : typed;
    }

    static boolean exposesSecret(Field field, String typed) {
        return !field.isSecret(typed) && AZURE_SECRET.matcher(typed).find();
    }

    /** In full, so that an export finds the file from any folder. A URL, or what is no path, is for its reader to judge. */
    static String absolute(Path folder, String typed) {
        try {
            if (typed.matches("~([/\\\\].*)?")) {
                return Path.of(System.getProperty("user.home"), typed.substring(1))
                        .toString();
            }
            return typed.matches("[^:=]+") ? folder.resolve(typed).toString() : typed;
        } catch (InvalidPathException notAPath) {
            return typed;
        }
    }
}
