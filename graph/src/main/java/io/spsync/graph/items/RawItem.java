package io.spsync.graph.items;

import io.spsync.core.source.Item;
import io.spsync.core.source.Value;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An item as one reply gave it, while the rest of what it needs is gathered. */
final class RawItem {
    record User(@Nullable String displayName, @Nullable String email) {
        static final User UNKNOWN = new User(null, null);
    }

    private static final String FOLDER_CONTENT_TYPE = "0x0120";

    final @Nullable Value[] values;
    int id;
    boolean deleted;
    boolean hasFields;
    int authorId;
    int editorId;
    User createdBy = User.UNKNOWN;
    User modifiedBy = User.UNKNOWN;
    String contentTypeId = "";

    @Nullable
    String contentType;

    @Nullable
    String etag;

    @Nullable
    Instant created;

    @Nullable
    Instant modified;

    @Nullable
    String webUrl;

    @Nullable
    String parentPath;

    @Nullable
    String name;

    @Nullable
    String folderPath;

    @Nullable
    Long size;

    @Nullable
    String hash;

    long bytes;

    RawItem(int columns) {
        values = new Value[columns];
    }

    /** Document sets are folders too. Content types' names are translated; their ids are not. */
    boolean isFolder() {
        return contentTypeId.startsWith(FOLDER_CONTENT_TYPE);
    }

    /** One spelling for {@code guid,3}, {@code "guid,3"} and {@code "{GUID},3"}. */
    static String normalEtag(String etag) {
        return etag.replace("\"", "").replace("{", "").replace("}", "").toLowerCase(Locale.ROOT);
    }

    Item toItem(boolean library, boolean located) {
        return new Item(
                id,
                etag,
                created,
                modified,
                person(authorId, createdBy),
                person(editorId, editor()),
                contentType,
                isFolder(),
                located ? new Item.Location(Objects.toString(folderPath, ""), Objects.toString(name, "")) : null,
                library && !isFolder() ? new Item.File(webUrl, size, hash) : null,
                Arrays.asList(values));
    }

    /** Delta names only the author, who may be left out of the copy while the same person is the editor. */
    private User editor() {
        return editorId == authorId && modifiedBy.equals(User.UNKNOWN) ? createdBy : modifiedBy;
    }

    private static Value.@Nullable PersonRef person(int id, User user) {
        return id == ValueParser.NO_ID ? null : new Value.PersonRef(id, user.displayName(), user.email());
    }
}
