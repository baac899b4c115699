package io.spsync.app.config;

import static java.util.Objects.requireNonNull;

import io.spsync.core.SyncException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file that is being read, and the environment that its values may draw on. */
final class ConfigFile {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_][A-Za-z0-9_]*)})?");

    /** Aliases can make a small file stand for a huge one. */
    private static final int MAX_VALUES = 100_000;

    private final Path file;
    private final Map<String, String> environment;
    private int values;

    ConfigFile(Path file, Map<String, String> environment) {
        this.file = file;
        this.environment = environment;
    }

    /** Marks the failures that setting a variable would mend. */
    static final class UnsetVariable extends Exception {}

    Path file() {
        return file;
    }

    Path folder() {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    SyncException error(String problem, String remedy) {
        return SyncException.config(file + ": " + problem, remedy);
    }

    SyncException error(int line, String problem, String remedy) {
        return SyncException.config(at(line) + problem, remedy);
    }

    void countValue(int line) {
        if (++values > MAX_VALUES) {
            throw error(
                    line, "The config holds over 100,000 values.", "Split it, or move shared settings to `defaults`.");
        }
    }

    String expand(String text, int line) {
        return VARIABLE.matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(
                        reference.group().startsWith("$$") ? "${" : variable(reference.group(1), line)));
    }

    private String variable(@Nullable String name, int line) {
        if (name == null) {
            throw error(
                    line,
                    "This value has a `${` that does not name an environment variable.",
                    "Write ${NAME}, in letters, digits and _. For the characters themselves, write $${.");
        }
        String value = environment.get(name);
        if (value == null || value.isBlank()) {
            throw SyncException.config(
                    at(line) + "The environment variable " + name + (value == null ? " is not set." : " is empty."),
                    "Set it first: `$env:" + name + " = '...'` in PowerShell, `export " + name
                            + "=...` in a Unix shell.",
                    new UnsetVariable());
        }
        return value;
    }

    private String at(int line) {
        return file + ", line " + line + ": ";
    }
}
