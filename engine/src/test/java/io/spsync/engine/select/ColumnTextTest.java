package io.spsync.engine.select;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.SourceColumn;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ColumnTextTest {
    @Test
    void everyComponentOfAColumnAndOfItsPartsChangesTheText() throws ReflectiveOperationException {
        List<Object> columns = variants(SourceColumn.class, 0);

        assertThat(columns).hasSizeGreaterThan(30);
        assertThat(columns.stream().map(column -> ColumnText.of((SourceColumn) column)))
                .doesNotHaveDuplicates();
    }

    /** One value of the type, and then others that each differ from it in one place. */
    private static List<Object> variants(Class<?> type, int depth) throws ReflectiveOperationException {
        if (!type.isRecord()) {
            return plainVariants(type);
        }
        if (depth > 2 && type == SourceColumn.LookupTarget.class) {
            return Arrays.asList((Object) null);
        }
        Class<?>[] types = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        List<List<Object>> parts = new ArrayList<>();
        for (Class<?> part : types) {
            parts.add(variants(part, depth + 1));
        }
        Object[] first = parts.stream().map(values -> values.get(0)).toArray();
        List<Object> records =
                new ArrayList<>(List.of(type.getConstructor(types).newInstance(first)));
        for (int i = 0; i < types.length; i++) {
            for (Object other : parts.get(i).subList(1, parts.get(i).size())) {
                Object[] values = first.clone();
                values[i] = other;
                records.add(type.getConstructor(types).newInstance(values));
            }
        }
        return records;
    }

    private static List<Object> plainVariants(Class<?> type) {
        if (type.isEnum()) {
            return List.of((Object[]) type.getEnumConstants());
        }
        return switch (type.getSimpleName()) {
            case "String" -> List.of("a", "b");
            case "boolean" -> List.of(false, true);
            case "Integer" -> List.of(1, 2);
            case "UUID" -> List.of(new UUID(0, 1), new UUID(0, 2));
            case "List" -> List.of(List.of("a, b"), List.of("a", "b"));
            default -> throw new AssertionError("No variants of " + type);
        };
    }
}
