package io.spsync.core.destination;

/** What a column is for, where a store may treat it specially. Like a {@link TableRole}, it follows from the name. */
public enum ColumnRole {
    OTHER,
    /** The item that a row belongs to. Queries filter on it. */
    ITEM_ID,
    /** When the item was deleted, or null while it exists. Queries filter on it. */
    DELETED_AT,
    /** A vector that SPSync writes, unlike one that a user added to the table. */
    EMBEDDING,
    /** The hash of the text that was embedded. A row that has one has a vector too. */
    EMBEDDING_HASH;

    public static final String ITEM_ID_COLUMN = "sp_item_id";
    public static final String DELETED_AT_COLUMN = "sp_deleted_at";
    public static final String EMBEDDING_HASH_COLUMN = "sp_embedding_hash";

    /** The groups that may read an item, by which a search trims its results. */
    public static final Column PERMITTED_GROUPS = Column.strings("permitted_groups");

    public static ColumnRole of(Column column) {
        return switch (column.name()) {
            case ITEM_ID_COLUMN -> ITEM_ID;
            case DELETED_AT_COLUMN -> DELETED_AT;
            case EMBEDDING_HASH_COLUMN -> EMBEDDING_HASH;
            default -> column.use() == Column.Use.VECTOR && column.name().startsWith("sp_") ? EMBEDDING : OTHER;
        };
    }
}
