package io.spsync.app.desktop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields of a request's query and form. */
public record PageRequest(Map<String, List<String>> fields) {
    static PageRequest parse(String encoded) {
        Map<String, List<String>> fields = new HashMap<>();
        for (String pair : encoded.split("&")) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                fields.computeIfAbsent(URLDecoder.decode(parts[0], UTF_8), name -> new ArrayList<>())
                        .add(URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return new PageRequest(fields);
    }

    /** On one line, without the blanks around it; empty when absent. */
    public String text(String name) {
        return all(name).stream()
                .findFirst()
                .orElse("")
                .replaceAll("[\\p{Cc}\\u00a0\\u2028\\u2029]", " ")
                .strip();
    }

    public List<String> all(String name) {
        return fields.getOrDefault(name, List.of());
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }
}
