package io.spsync.app.powerbi;

import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import java.util.List;

/**
 * A table of the semantic model.
 *
 * @param rolePlaying whether it repeats another, to describe what one column refers to
 * @param countMeasure empty if it has none
 */
record Entity(
        String name,
        String description,
        ModelTable table,
        List<Field> fields,
        boolean rolePlaying,
        String countMeasure) {
    /** @param personName whether it shows the name of the person whose id the column holds */
    record Field(String name, ModelColumn column, boolean personName) {}

    /** The name of the field that holds a column as it is stored. */
    String fieldOf(String column) {
        return fields.stream()
                .filter(field -> !field.personName() && field.column().name().equals(column))
                .findFirst()
                .orElseThrow()
                .name();
    }
}
