package io.spsync.engine.reporting;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Origin;
import io.spsync.engine.schema.ItemTable;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** The address that opens an item. It names the list by id, so it outlasts a rename and serves libraries too. */
public final class ItemLinks {
    static final Column COLUMN = Column.nullable("sp_item_url", DataType.TEXT);

    private static final Pattern UNSAFE = Pattern.compile("[^\\w.:/%-]+");

    private ItemLinks() {}

    /** What stands before the item's id. */
    public static String prefix(String siteUrl, String listId) {
        return UNSAFE.matcher(siteUrl)
                        .replaceAll(found -> "%"
                                + HexFormat.ofDelimiter("%")
                                        .withUpperCase()
                                        .formatHex(found.group().getBytes(UTF_8)))
                + "/_layouts/15/listform.aspx?PageType=4&ListId=" + listId + "&ID=";
    }

    static Origin after(Origin prefix) {
        return new Origin.Numbered(prefix, ItemTable.ID);
    }
}
