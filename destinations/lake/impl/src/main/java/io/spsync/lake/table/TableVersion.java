package io.spsync.lake.table;

import io.spsync.core.destination.Column;
import java.util.List;

/**
 * A table at one moment. A change is one atomic commit; false means that a rival's came first and nothing was changed.
 * Removed files must stay for a while, since readers and scans may still be on them.
 */
public interface TableVersion {
    TableShape shape();

    List<DataFile> files();

    /** An unused path, in the storage, for a data file of this table. */
    String newFile();

    /** As nullable. The files that exist are read as holding null there. */
    boolean addColumns(List<Column> columns);

    boolean swap(List<DataFile> removed, List<DataFile> added);

    /** Deletes, at once, SPSync's data files that only earlier versions have. */
    boolean expunge();
}
