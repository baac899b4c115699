package io.spsync.app.desktop.store;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.spsync.app.config.ConfigTree;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A config, or one mapping in it, under the config's own keys. It can hold whatever a config file can. It is immutable,
 * and a missing value reads as an empty one.
 *
 * <p>Texts are stored as a config file spells them, so {@code ${NAME}} is a variable. The methods here take and give
 * literal texts, which keeps a user's or SharePoint's text from being read as a variable.
 */
public final class Settings {
    public static final Settings NONE = new Settings(JsonNodeFactory.instance.objectNode());

    private final ObjectNode tree;

    private Settings(ObjectNode tree) {
        this.tree = tree;
    }

    /** @param tree with every scalar as a text, spelled as in a config file */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Settings of(ObjectNode tree) {
        return new Settings(tree.deepCopy());
    }

    public List<String> keys() {
        return tree.properties().stream().map(Map.Entry::getKey).toList();
    }

    public boolean has(String key) {
        return tree.has(key);
    }

    public String text(String key) {
        return literal(tree.path(key));
    }

    /** With the values of its variables in their places. */
    public String text(String key, Map<String, String> values) {
        return ConfigTree.VARIABLE
                .matcher(tree.path(key).asText())
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null ? "${" : values.getOrDefault(found.group(1), "")));
    }

    public boolean flag(String key) {
        return text(key).matches("(?i)true|yes|on");
    }

    /** A lone value counts as a list of one. */
    public List<String> texts(String key) {
        return elements(key)
                .map(Settings::literal)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public Settings section(String key) {
        return tree.get(key) instanceof ObjectNode section ? new Settings(section) : NONE;
    }

    /** @param shorthand the key that an entry stands for when it is only a text */
    public List<Settings> entries(String key, String shorthand) {
        return elements(key)
                .map(entry -> entry instanceof ObjectNode whole ? new Settings(whole) : NONE.put(shorthand, entry))
                .toList();
    }

    /** The variables that the value under this key names, at any depth. */
    public List<String> variables(String key) {
        return ConfigTree.variables(tree.path(key));
    }

    public List<String> variables() {
        return ConfigTree.variables(tree);
    }

    /** An empty text removes the key, as do the other empty values below. */
    public Settings with(String key, String text) {
        return text.isEmpty() ? without(key) : put(key, spelled(text));
    }

    public Settings with(String key, boolean flag) {
        return with(key, Boolean.toString(flag));
    }

    public Settings with(String key, List<String> texts) {
        return texts.isEmpty()
                ? without(key)
                : put(
                        key,
                        tree.arrayNode()
                                .addAll(texts.stream().map(Settings::spelled).toList()));
    }

    public Settings with(String key, Settings section) {
        return section.tree.isEmpty() ? without(key) : put(key, section.tree);
    }

    public Settings withVariable(String key, String name) {
        return put(key, TextNode.valueOf("${" + name + "}"));
    }

    /** Keeps the key even with no entries, since a config without it may mean all of them. */
    public Settings withEntries(String key, List<Settings> entries) {
        return put(
                key,
                tree.arrayNode().addAll(entries.stream().map(Settings::tree).toList()));
    }

    /** Takes the other's values in place of these, key by key. */
    public Settings withAll(Settings other) {
        return new Settings(tree.objectNode().<ObjectNode>setAll(tree).setAll(other.tree));
    }

    public Settings without(String... keys) {
        return new Settings(tree.objectNode().<ObjectNode>setAll(tree).remove(List.of(keys)));
    }

    public Settings only(String... keys) {
        return new Settings(tree.objectNode().<ObjectNode>setAll(tree).retain(keys));
    }

    /** Shared between instances, so it must not be changed. */
    @JsonValue
    ObjectNode tree() {
        return tree;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Settings settings && tree.equals(settings.tree);
    }

    @Override
    public int hashCode() {
        return tree.hashCode();
    }

    @Override
    public String toString() {
        return tree.toString();
    }

    private Settings put(String key, JsonNode value) {
        return new Settings(tree.objectNode().<ObjectNode>setAll(tree).set(key, value));
    }

    private Stream<JsonNode> elements(String key) {
        JsonNode value = tree.get(key);
        return value instanceof ArrayNode ? StreamSupport.stream(value.spliterator(), false) : Stream.ofNullable(value);
    }

    private static JsonNode spelled(String text) {
        return TextNode.valueOf(text.replace("${", "$${"));
    }

    private static String literal(JsonNode node) {
        return node.asText().replace("$${", "${");
    }
}
