package io.spsync.app.config;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Declares the keys of one section. Errors and the JSON Schema list them in the order of their declaration. */
final class Keys {
    private final List<Key<?>> declared = new ArrayList<>();

    Key<String> text(String name, String meaning) {
        return add(name, Shape.Basic.TEXT, meaning, Setting::text);
    }

    Key<List<String>> texts(String name, String meaning) {
        return add(name, new Shape.ListOf(Shape.Basic.TEXT), meaning, Setting::texts);
    }

    Key<Boolean> flag(String name, String meaning) {
        return add(name, Shape.Basic.FLAG, meaning, Setting::flag);
    }

    Key<Integer> number(String name, String meaning) {
        return add(name, Shape.Basic.NUMBER, meaning, Setting::positiveNumber);
    }

    <E extends Enum<E>> Key<E> choice(String name, Class<E> type, String meaning) {
        return add(name, new Shape.Choice(Setting.words(type)), meaning, setting -> setting.choice(type));
    }

    /** A key whose value has a reader of its own. */
    Key<Setting> nested(String name, Shape shape, String meaning) {
        return add(name, shape, meaning, Function.identity());
    }

    List<Key<?>> all() {
        return List.copyOf(declared);
    }

    Shape mapping() {
        return new Shape.Mapping(all(), false);
    }

    Shape mappingOrValue() {
        return new Shape.Mapping(all(), true);
    }

    private <T> Key<T> add(String name, Shape shape, String meaning, Function<Setting, T> reader) {
        Key<T> key = new Key<>(name, shape, meaning, reader);
        declared.add(key);
        return key;
    }
}
