package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.web.Wording;
import io.spsync.core.destination.DestinationFactory.Option;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One input of a {@link Form}, for one key of the config.
 *
 * @param options the values to pick from; empty for free text
 */
public record Field(
        String key, String label, String help, String example, boolean required, Type type, List<String> options) {
    private static final Set<String> COMMON = Set.of(
            "connection",
            "dataset_name",
            "api_key",
            "databricks_catalog",
            "tenant_id",
            "client_id",
            "certificate_password");

    public enum Type {
        TEXT,
        SECRET,
        /** Shown in the clear, unless it holds a login, which makes it a secret. */
        ADDRESS,
        /** A relative one starts at the folder of copies. */
        PATH,
        /** Several, with commas between. */
        NAMES
    }

    /** @param kept whether a secret is held for it already */
    public record Filled(Field field, String name, String value, boolean kept) {
        /** With the value, which a config file may spell otherwise. */
        public List<String> options() {
            return Stream.concat(field.options().stream(), Stream.of(value))
                    .filter(option -> !option.isEmpty())
                    .distinct()
                    .toList();
        }
    }

    static Field optional(String key, String help) {
        return new Field(key, Wording.label(key), help, "", false, Type.TEXT, List.of());
    }

    static Field required(String key, String help) {
        return new Field(key, Wording.label(key), help, "", true, Type.TEXT, List.of());
    }

    static Field of(Option option) {
        Field field = option.required() ? required(option.key(), option.help()) : optional(option.key(), option.help());
        return option.secret() ? field.as(Type.SECRET) : field;
    }

    Field as(Type newType) {
        return new Field(key, label, help, example, required, newType, options);
    }

    Field called(String newLabel) {
        return new Field(key, newLabel, help, example, required, type, options);
    }

    Field like(String newExample) {
        return new Field(key, label, help, newExample, required, type, options);
    }

    Field explained(String newHelp) {
        return new Field(key, label, newHelp, example, required, type, options);
    }

    Field oneOf(String... values) {
        return new Field(key, label, help, example, required, type, List.of(values));
    }

    /** Few need it, so it is folded away. */
    public boolean rare() {
        return !required && !COMMON.contains(key);
    }

    boolean isSecret(String typed) {
        return type == Type.SECRET || (type == Type.ADDRESS && typed.matches(".*[@?].*"));
    }
}
