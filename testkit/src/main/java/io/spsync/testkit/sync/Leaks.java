package io.spsync.testkit.sync;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import java.util.ArrayList;
import java.util.List;

/** Searches everything that a store holds for a text. */
public final class Leaks {
    private Leaks() {}

    /** The tables, and the state's records, in which the text stands. */
    public static List<String> find(Rig rig, String text) {
        List<String> places = new ArrayList<>();
        boolean comments = rig.capabilities().reporting() == Capabilities.Reporting.VIEWS_AND_COMMENTS;
        for (String table : rig.store().tables()) {
            if (!table.equals(StateRecord.TABLE)
                    && (rig.rows(table).toString().contains(text)
                            || (comments
                                    && rig.store().comments(table).toString().contains(text)))) {
                places.add(table);
            }
        }
        try (Destination destination = rig.store().openReadOnly()) {
            destination.state("").stream()
                    .filter(record -> record.value().contains(text))
                    .forEach(record -> places.add(record.key()));
        }
        return places;
    }
}
