package io.spsync.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The properties that a {@code $select} names, in any case; none named means the default ones. */
record SelectOption(Set<String> names) {
    static SelectOption of(List<String> asked, String known) {
        var names = new LinkedHashSet<String>();
        for (String name : asked) {
            names.add(Arrays.stream(known.split(" "))
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> GraphError.badRequest("Could not find a property named '" + name + "'")));
        }
        return new SelectOption(names);
    }

    boolean includes(String property) {
        return names.isEmpty() || names.contains(property);
    }

    ObjectNode apply(ObjectNode resource) {
        resource.properties().removeIf(entry -> !entry.getKey().startsWith("@odata.") && !includes(entry.getKey()));
        return resource;
    }

    /** As {@code @odata.context} repeats it. */
    String suffix() {
        return names.isEmpty() ? "" : "(" + String.join(",", names) + ")";
    }
}
