package io.spsync.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may read a list's items. An item inherits from its folder, and that from the list, whose id here is {@link
 * FileTree#TOP}. The list starts with the site's three groups. Delta reports none of these edits.
 */
public final class ItemPermissions {
    public static final int OWNERS_ID = 3;
    public static final int VISITORS_ID = 4;
    public static final int MEMBERS_ID = 5;

    private final SpList list;
    private final Map<Integer, List<ObjectNode>> unique = new ConcurrentHashMap<>();
    private final Set<Integer> refused = ConcurrentHashMap.newKeySet();

    /** The people who were given access, by their id in the site. */
    private final Map<String, Principal> grantees = new ConcurrentHashMap<>();

    ItemPermissions(SpList list) {
        this.list = list;
    }

    /** Stops inheriting, and leaves the site's owners and these readers. */
    public ItemPermissions restrict(int itemId, Principal... readers) {
        unique.put(
                itemId,
                Stream.concat(
                                Stream.of(siteGroup("Owners", OWNERS_ID, "owner")),
                                Stream.of(readers).map(reader -> direct("read", identity(reader))))
                        .toList());
        return this;
    }

    public ItemPermissions inherit(int itemId) {
        unique.remove(itemId);
        return this;
    }

    /** @param role {@code read}, {@code write}, {@code owner}, or any other word that Graph might send */
    public ItemPermissions share(int itemId, String role, Principal with) {
        return add(itemId, direct(role, identity(with)));
    }

    /** An entry that has only the newer {@code sharePointGroup}, and no {@code siteGroup}. */
    public ItemPermissions shareWithBareGroup(int itemId, String role, Principal sharePointGroup) {
        ObjectNode identity = WireJson.object();
        identity.putObject("sharePointGroup")
                .put("id", sharePointGroup.objectId().toString())
                .put("title", sharePointGroup.name())
                .put("principalId", Integer.toString(list.site().lookupId(sharePointGroup)));
        return add(itemId, entry(role).set("grantedToV2", identity));
    }

    /** As on a team's site: the entry has the whole group's id, and its login ends in {@code _o}. */
    public ItemPermissions shareWithOwnersOf(int itemId, Principal microsoft365Group) {
        ObjectNode identity = identity(microsoft365Group);
        identity.withObjectProperty("siteUser").put("loginName", microsoft365Group.claim() + "_o");
        return add(itemId, direct("owner", identity));
    }

    public ItemPermissions shareWithEveryoneButGuests(int itemId) {
        ObjectNode identity = WireJson.object();
        identity.putObject("siteUser")
                .put("displayName", "Everyone except external users")
                .put("id", "2")
                .put(
                        "loginName",
                        "c:0-.f|rolemanager|spo-grid-all-users/"
                                + Ids.guid(list.site().tenant().host()));
        return add(itemId, direct("read", identity));
    }

    /** @param scope {@code anonymous}, {@code organization}, {@code users} or {@code existingAccess} */
    public ItemPermissions link(int itemId, String scope, @Nullable Instant expires, Principal... people) {
        ObjectNode entry =
                entry("read").put("expirationDateTime", expires == null ? "0001-01-01T00:00:00Z" : expires.toString());
        entry.putObject("link")
                .put("scope", scope)
                .put("type", "view")
                .put("webUrl", list.site().url() + "/:li:/s/" + Ids.guid(scope + itemId));
        ArrayNode identities = entry.putArray("grantedToIdentitiesV2");
        Stream.of(people).map(this::identity).forEach(identities::add);
        return add(itemId, entry);
    }

    /** Answers 403 for this item's permissions or, given the top, for every item's. */
    public ItemPermissions refuse(int itemId) {
        refused.add(itemId);
        return this;
    }

    Reply answer(RouteCall call, Item item) {
        call.query();
        if (refused.contains(item.id()) || refused.contains(FileTree.TOP)) {
            throw GraphError.denied();
        }
        List<ObjectNode> rows = new ArrayList<>();
        for (ObjectNode entry : effective(item.id())) {
            rows.add(withCurrentLogins(entry)
                    .put("id", Ids.guid(entry.toString()).toString()));
        }
        return Reply.page(call.context(list, "items('" + item.id() + "')/permissions"), Map.of(), rows);
    }

    /** A grant refers to a user of the site, so it shows the same login as the site's user list. */
    private ObjectNode withCurrentLogins(ObjectNode entry) {
        ObjectNode copy = entry.deepCopy();
        for (JsonNode user : copy.findValues("siteUser")) {
            Principal person = grantees.get(user.path("id").asText());
            if (person != null) {
                ((ObjectNode) user).put("loginName", person.claim());
            }
        }
        return copy;
    }

    private ItemPermissions add(int itemId, ObjectNode entry) {
        list.site()
                .tenant()
                .atomically(() -> unique.put(
                        itemId,
                        Stream.concat(effective(itemId).stream(), Stream.of(entry))
                                .toList()));
        return this;
    }

    private List<ObjectNode> effective(int itemId) {
        List<ObjectNode> own = unique.get(itemId);
        if (own != null) {
            return own;
        }
        return itemId != FileTree.TOP
                ? effective(list.item(itemId).entry().folderId())
                : List.of(
                        siteGroup("Owners", OWNERS_ID, "owner"),
                        siteGroup("Visitors", VISITORS_ID, "read"),
                        siteGroup("Members", MEMBERS_ID, "write"));
    }

    private ObjectNode siteGroup(String suffix, int id, String role) {
        String name = list.site().title() + " " + suffix;
        return direct(role, inSite("siteGroup", name, id, name));
    }

    private ObjectNode identity(Principal principal) {
        boolean local = principal.kind() == Principal.Kind.SHAREPOINT_GROUP;
        ObjectNode identity = inSite(
                local ? "siteGroup" : "siteUser", principal.name(), list.site().lookupId(principal), principal.claim());
        if (principal.isPerson()) {
            grantees.put(identity.path("siteUser").path("id").asText(), principal);
        }
        if (!local) {
            ObjectNode inDirectory = identity.putObject(principal.isGroup() ? "group" : "user")
                    .put("@odata.type", "#microsoft.graph.sharePointIdentity")
                    .put("displayName", principal.name())
                    .put("id", principal.objectId().toString());
            principal.email().ifPresent(email -> inDirectory.put("email", email));
        }
        return identity;
    }

    private static ObjectNode inSite(String facet, String name, int id, String login) {
        ObjectNode identity = WireJson.object();
        identity.putObject(facet)
                .put("displayName", name)
                .put("id", Integer.toString(id))
                .put("loginName", login);
        return identity;
    }

    private static ObjectNode direct(String role, ObjectNode identity) {
        ObjectNode entry = entry(role).set("grantedToV2", identity);
        // The older property calls every grantee a user.
        entry.putObject("grantedTo").putObject("user").set("displayName", identity.findPath("displayName"));
        return entry;
    }

    private static ObjectNode entry(String role) {
        ObjectNode entry = WireJson.object();
        entry.putArray("roles").add(role);
        return entry;
    }
}
