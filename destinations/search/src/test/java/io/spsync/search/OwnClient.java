package io.spsync.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A service's API as a user calls it, apart from the destination's code. Names are those of tables. */
public interface OwnClient extends AutoCloseable {
    String url();

    Optional<String> key();

    /** Every index whose name starts so, without that start. */
    Set<String> tables(String prefix);

    /** Each as one object of its cells, vectors included. */
    List<ObjectNode> documents(String index);

    /** Removes a field from the schema. The index may be emptied on the way. */
    void dropField(String index, String field);

    /** Gives an item's document more fields, and declares them where the service has a schema. */
    void addFields(String index, long item, ObjectNode fields);

    void createForeign(String index);

    @Override
    void close();
}
