package io.spsync.search.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Which index holds a table. One that could not have its usual name is on record. */
record IndexNames(AzureSearchRecords notes) {
    private static final String PREFIX = "index/";

    /** The service takes no name of one character, and none that ends in a dash. */
    static String usual(String table) {
        String name = table.replace('_', '-');
        return name.length() > 1 && !name.endsWith("-") ? name : hashed(name.replaceFirst("-+$", ""), table);
    }

    String of(String table) {
        Map<String, String> given = notes.under(PREFIX);
        String usual = usual(table);
        return given.getOrDefault(table, given.containsValue(usual) ? hashed(usual, table) : usual);
    }

    /** For a service that refuses two dashes in a row. */
    String fallback(String table, Set<String> existing) {
        String plain = usual(table).replaceAll("-+", "-");
        return existing.contains(plain) || notes.under(PREFIX).containsValue(plain) ? hashed(plain, table) : plain;
    }

    void keep(String table, String index) {
        notes.put(PREFIX + table, index);
    }

    void forget(String table) {
        notes.remove(PREFIX + table);
    }

    private static String hashed(String name, String table) {
        return name + "-"
                + UUID.nameUUIDFromBytes(table.getBytes(UTF_8)).toString().substring(0, 8);
    }
}
