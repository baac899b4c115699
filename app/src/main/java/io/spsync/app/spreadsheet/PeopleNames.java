package io.spsync.app.spreadsheet;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The names of the people whom a batch of rows refers to. */
record PeopleNames(Map<UUID, String> names) {
    static PeopleNames read(Destination destination, CopyModel model, Stream<Row> rows, List<Integer> positions) {
        List<Row> ids = rows.flatMap(
                        row -> positions.stream().flatMap(at -> Stream.ofNullable(row.get(at, UUID.class))))
                .distinct()
                .map(id -> Row.of(id))
                .toList();
        Map<UUID, String> names = new HashMap<>();
        for (ModelTable people : model.tables()) {
            if (people.role() == ModelTable.Role.PEOPLE && !ids.isEmpty()) {
                Table shape = people.shape();
                for (Row person : destination.read(shape, ids)) {
                    String name = person.get(shape.indexOf("display_name"), String.class);
                    names.put(
                            person.require(0, UUID.class),
                            name != null ? name : person.require(shape.indexOf("login"), String.class));
                }
            }
        }
        return new PeopleNames(names);
    }

    /** Someone without a name stays recognisable by the id. */
    String of(UUID id) {
        return names.getOrDefault(id, id.toString());
    }
}
