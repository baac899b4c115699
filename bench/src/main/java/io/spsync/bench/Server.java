package io.spsync.bench;

import java.util.List;

/** A store with a floor of its own. */
interface Server extends Store {
    /** Its fastest way to put the tables' own rows back, with their keys, in one transaction. */
    Trial bulkLoad(List<String> tables);
}
