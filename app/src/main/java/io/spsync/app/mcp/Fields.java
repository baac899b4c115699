package io.spsync.app.mcp;

import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that keeps its order and leaves out what is empty, since an agent pays for every word. */
final class Fields {
    private final Map<String, Object> values = new LinkedHashMap<>();

    Fields with(String name, @Nullable Object value) {
        if (value != null && !"".equals(value) && !(value instanceof Collection<?> list && list.isEmpty())) {
            values.put(name, value instanceof Instant time ? time.toString() : value);
        }
        return this;
    }

    /** For a list whose being empty is the answer. */
    Fields always(String name, List<?> list) {
        values.put(name, list);
        return this;
    }

    Map<String, Object> json() {
        return values;
    }
}
