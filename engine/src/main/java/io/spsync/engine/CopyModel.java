package io.spsync.engine;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What of a copy may be reported from under the config as it is now. A table or column that is not here must not be shown,
 * whatever the destination holds.
 *
 * @param tables each list's own table before its child tables, then {@code sp_users} and {@code sp_lists}
 * @param warnings a sentence for each list that is left out or incomplete
 */
public record CopyModel(List<ModelTable> tables, List<Relationship> relationships, List<String> warnings) {
    /** A column whose values are those of a unique column of a table, which may be its own. */
    public record Relationship(Kind kind, String table, String column, String targetTable, String targetColumn) {
        public enum Kind {
            /** From a row of a child table to its item. */
            PARENT,
            /** Its target may have been deleted. */
            LOOKUP,
            PERSON,
            /** From a combined table to the row of {@code sp_lists} that names the site. */
            SITE
        }
    }

    public Optional<ModelTable> table(String name) {
        return tables.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    /** Without the tables that fail the test, and the relationships to and from them. */
    public CopyModel only(Predicate<ModelTable> wanted) {
        List<ModelTable> kept = tables.stream().filter(wanted).toList();
        Set<String> names = kept.stream().map(ModelTable::name).collect(Collectors.toSet());
        return new CopyModel(
                kept,
                relationships.stream()
                        .filter(link -> names.contains(link.table()) && names.contains(link.targetTable()))
                        .toList(),
                warnings);
    }
}
