package io.spsync.engine;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a migration has moved. Every row was read back from the target and compared.
 *
 * @param rows by each table's name in the target
 * @param renamed the new name of each table, view or column whose old one the target cannot take
 * @param losses empty unless they were allowed
 * @param notes sentences on what stays behind, and on what the next run has to read
 */
public record MigrationReport(
        Map<String, Long> rows, Map<String, String> renamed, List<Loss> losses, List<String> notes) {

    /**
     * Something that the target does not get exactly as the source has it.
     *
     * @param column null when it is about whole rows, or the whole table
     * @param count of the values or rows; 0 for a table that cannot be read
     */
    public record Loss(String table, @Nullable String column, long count, String reason) {
        public String sentence() {
            String amount = count + (column == null ? " row" : " value") + (count == 1 ? "" : "s");
            return table + (column == null ? "" : "." + column) + (count == 0 ? "" : ", " + amount) + ": " + reason
                    + ".";
        }
    }
}
