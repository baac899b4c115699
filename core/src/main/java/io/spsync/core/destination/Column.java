package io.spsync.core.destination;

/**
 * A column of a table, under its final name.
 *
 * @param type of its value or, for {@link Use#STRINGS} and {@link Use#VECTOR}, of each element
 * @param dimensions of a vector; otherwise 0
 */
public record Column(String name, DataType type, Constraint constraint, Use use, int dimensions) {
    /** Holds for every row the engine writes. A store enforces it where it can, in tables that it creates. */
    public enum Constraint {
        NONE,
        NOT_NULL,
        /** Not null either. Compared exactly, case included. No value ends in a space, which SQL Server would ignore. */
        UNIQUE
    }

    /** What a store may need to know beyond the type. Only search indexes tell the first three apart. */
    public enum Use {
        /** As its type says: {@code SHORT_TEXT} is a single line or a choice, and {@code TEXT} is prose. */
        VALUE,
        /** {@code TEXT} that names something, as a lookup's text does: worth sorting and grouping by. */
        LABEL,
        /** Only ever matched whole. Every {@code GUID} is one. */
        ID,
        /**
         * A {@code TIMESTAMP} that is a wall-clock time, given as the instant at which a clock in UTC shows it. A store
         * should use a type without a zone, so that no reader converts it.
         */
        LOCAL_TIME,
        /** A {@code List<String>} of distinct ids in the order given. Never empty: null stands for none. */
        STRINGS,
        /** An {@link Embedding}, under an HNSW index by cosine. */
        VECTOR
    }

    public Column {
        use = type == DataType.GUID ? Use.ID : use;
    }

    public Column(String name, DataType type, Constraint constraint) {
        this(name, type, constraint, Use.VALUE, 0);
    }

    public static Column nullable(String name, DataType type) {
        return new Column(name, type, Constraint.NONE);
    }

    public static Column required(String name, DataType type) {
        return new Column(name, type, Constraint.NOT_NULL);
    }

    /** Only for a kind that declares {@link Capabilities.Search#strings}. */
    public static Column strings(String name) {
        return new Column(name, DataType.TEXT, Constraint.NONE, Use.STRINGS, 0);
    }

    /** Only for a kind that declares {@link Capabilities.Search#vectors}. */
    public static Column vector(String name, int dimensions) {
        return new Column(name, DataType.FLOAT, Constraint.NONE, Use.VECTOR, dimensions);
    }

    public ColumnRole role() {
        return ColumnRole.of(this);
    }

    public Column as(Use newUse) {
        return new Column(name, type, constraint, newUse, dimensions);
    }
}
