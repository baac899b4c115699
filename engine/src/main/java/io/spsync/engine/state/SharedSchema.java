package io.spsync.engine.state;

import io.spsync.engine.naming.Uuids;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the lists of a combined table agree on. A name in it never changes.
 *
 * @param names every column and child table that any of the lists has had
 * @param rowIds the column of row ids beside each lookup's id column
 * @param describers by a column's first name, the path of the list whose definition its comment gives
 * @param made by table, the columns that are known to have been created
 * @param generation grows when one of those is found dropped, so that every list is read again
 * @param hidden the source ids of the lists that the config has dropped, whose rows the view leaves out
 * @param vectorSizes each size that the vector column has had, in order
 */
public record SharedSchema(
        Mapping names,
        Map<String, String> rowIds,
        Map<String, String> describers,
        Map<String, List<String>> made,
        long generation,
        List<Long> hidden,
        List<Integer> vectorSizes,
        Presentation presentation) {
    public static SharedSchema empty(String table, String view) {
        return new SharedSchema(
                Mapping.empty(table, view), Map.of(), Map.of(), Map.of(), 0, List.of(), List.of(), new Presentation());
    }

    public static String key(String replication, String tableStem) {
        return prefixOfAll(replication) + Uuids.of(tableStem);
    }

    public static String prefixOfAll(String replication) {
        return "combined/" + Uuids.of(replication) + "/";
    }

    public SharedSchema with(Mapping newNames) {
        return with(newNames, rowIds, describers);
    }

    public SharedSchema with(Mapping newNames, Map<String, String> newRowIds, Map<String, String> newDescribers) {
        return new SharedSchema(
                newNames, newRowIds, newDescribers, made, generation, hidden, vectorSizes, presentation);
    }

    public SharedSchema withMade(Map<String, List<String>> newMade, long newGeneration) {
        return new SharedSchema(names, rowIds, describers, newMade, newGeneration, hidden, vectorSizes, presentation);
    }

    public SharedSchema withHidden(List<Long> sources) {
        return new SharedSchema(names, rowIds, describers, made, generation, sources, vectorSizes, presentation);
    }

    public SharedSchema withVectorSize(int dimensions) {
        if (!vectorSizes.isEmpty() && vectorSizes.get(vectorSizes.size() - 1) == dimensions) {
            return this;
        }
        List<Integer> sizes =
                Stream.concat(vectorSizes.stream(), Stream.of(dimensions)).toList();
        return new SharedSchema(names, rowIds, describers, made, generation, hidden, sizes, presentation);
    }

    public SharedSchema withView(List<String> columns, String digest) {
        Presentation shown = new Presentation();
        shown.viewShows(columns);
        shown.viewWritten(digest);
        return new SharedSchema(names, rowIds, describers, made, generation, hidden, vectorSizes, shown);
    }
}
