package io.spsync.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.Principal;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Switch;
import io.spsync.testkit.store.StoredRow;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the manual says of {@code sp_users}. */
final class PeopleModel {
    private static final byte[] NAMESPACE = HexFormat.of().parseHex("6f1c2b0e5d3a4c8e9b4773707379c0de");

    private final World world;
    private final Map<Object, StoredRow> users = new HashMap<>();

    PeopleModel(World world, Copy copy) {
        this.world = world;
        copy.rows(Copy.USERS).forEach(row -> users.put(requireNonNull(row.get("id")), row));
    }

    static boolean holdsPerson(String column) {
        return column.endsWith("user_id") || column.equals("sp_author_id") || column.equals("sp_editor_id");
    }

    boolean has(Object id) {
        return users.containsKey(id);
    }

    @Nullable
    String name(@Nullable Object id) {
        StoredRow row = users.get(id);
        return row == null ? null : row.text("display_name");
    }

    @Nullable
    String login(@Nullable Object id) {
        StoredRow row = users.get(id);
        return row == null ? null : row.text("login");
    }

    boolean isListed(Principal person, Site site) {
        return world.tenant.setting(Switch.UserList.class) != Switch.UserList.FORBIDDEN
                && site.people().contains(person);
    }

    /** Whether a cell is as wanted, where a {@link Principal} stands for their id. */
    boolean matches(@Nullable Object found, @Nullable Object wanted, Site site) {
        return wanted instanceof Principal person ? isRight(found, person, site) : Objects.equals(found, wanted);
    }

    /** Whether the id leads to the right row for this person. */
    boolean isRight(@Nullable Object id, Principal person, Site site) {
        StoredRow row = users.get(id);
        String login = row == null ? null : row.text("login");
        if (row == null || login == null || !String.valueOf(id).replace("-", "").equals(version5(login))) {
            return false;
        }
        String own = person.login().toLowerCase(Locale.ROOT);
        boolean local = login.contains(site.collectionId().toString());
        if (!isListed(person, site)) {
            // With no user list to ask, a person stays under whatever was once learned of them.
            return local
                    ? login.endsWith(":" + site.lookupId(person))
                    : requireNonNull(world.aliases.get(person)).stream().anyMatch(login::equalsIgnoreCase);
        }
        return (person.kind() == Principal.Kind.SHAREPOINT_GROUP ? local && login.endsWith(own) : login.equals(own))
                && person.name().equals(row.get("display_name"))
                && Objects.equals(person.email().orElse(null), row.get("email"))
                && Objects.equals(person.isGroup(), row.get("is_group"));
    }

    String shown(@Nullable Object id) {
        return users.containsKey(id) ? String.valueOf(users.get(id)) : String.valueOf(id);
    }

    private static String version5(String login) {
        try {
            MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
            sha1.update(NAMESPACE);
            byte[] hash = sha1.digest(login.getBytes(UTF_8));
            hash[6] = (byte) ((hash[6] & 0x0f) | 0x50);
            hash[8] = (byte) ((hash[8] & 0x3f) | 0x80);
            return HexFormat.of().formatHex(hash, 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
