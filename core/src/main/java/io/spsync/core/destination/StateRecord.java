package io.spsync.core.destination;

import java.util.List;

/**
 * A piece of the engine's state, as stored in {@code sp_sync_state}.
 *
 * @param key ASCII, at most 255 characters, compared exactly; never ends in a space
 * @param revision 1 when first stored, and one more with each change
 */
public record StateRecord(String key, long revision, String value) {
    public static final String TABLE = "sp_sync_state";
    public static final Table SHAPE = new Table(
            TABLE,
            List.of(
                    Column.required("state_key", DataType.SHORT_TEXT),
                    Column.required("revision", DataType.INTEGER),
                    Column.required("state_value", DataType.TEXT)),
            1);

    /** From a row of {@link #SHAPE}. */
    public static StateRecord of(Row row) {
        return new StateRecord(row.require(0, String.class), row.require(1, Long.class), row.require(2, String.class));
    }

    public StateChange removal() {
        return new StateChange(key, revision, null);
    }
}
