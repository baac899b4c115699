package io.spsync.lake.table;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Something else stands under a table's name, such as a folder of other files. It is never changed. */
public record Occupied(TableShape shape) implements TableVersion {
    /** @param why completes "SPSync cannot work on table X: ..." */
    public static Occupied because(String table, String why) {
        return new Occupied(TableShape.of(table, List.of(Column.nullable("?", DataType.TEXT)), unused -> null)
                .obstructedBy(why));
    }

    /**
     * The table in a folder of its name, or else the files of someone else that are there.
     *
     * @param load is asked again when there are files, as a rival may have just made the table
     */
    public static Optional<TableVersion> unless(Supplier<Optional<? extends TableVersion>> load, TableFolder folder) {
        Optional<? extends TableVersion> version = load.get();
        if (version.isEmpty() && !folder.isFree()) {
            return load.get()
                    .<TableVersion>map(made -> made)
                    .or(() -> Optional.of(because(folder.name(), "its folder holds files, but no table")));
        }
        return version.map(found -> found);
    }

    @Override
    public List<DataFile> files() {
        return List.of();
    }

    @Override
    public String newFile() {
        throw shape.refusal();
    }

    @Override
    public boolean addColumns(List<Column> columns) {
        throw shape.refusal();
    }

    @Override
    public boolean swap(List<DataFile> removed, List<DataFile> added) {
        throw shape.refusal();
    }

    @Override
    public boolean expunge() {
        return true;
    }
}
