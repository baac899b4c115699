package io.spsync.engine.people;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Write;
import io.spsync.core.source.Person;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.schema.OwnTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code sp_users} as one run knows it. Safe for many threads. */
public final class UsersTable {
    private final Destination destination;
    private final SiteDirectory directory;
    /** By login, the rows whose id is not the one that their login gives. */
    private final Map<String, Row> misfiled = new HashMap<>();

    private @Nullable Map<UUID, Row> stored;

    public UsersTable(Destination destination, SiteDirectory directory) {
        this.destination = destination;
        this.directory = directory;
    }

    /** The id and these columns of some people, as they are stored now. */
    public static List<Row> read(Destination destination, List<String> columns, Stream<UUID> ids) {
        List<Row> keys = ids.distinct().map(id -> Row.of(id)).toList();
        return keys.isEmpty() ? List.of() : destination.read(OwnTables.USERS.select(columns), keys);
    }

    /** Everyone who is stored now. */
    public static List<Person> all(Destination destination) {
        List<Person> people = new ArrayList<>();
        scan(destination, row -> {
            if (row.get(1) instanceof String login) {
                people.add(new Person(
                        login,
                        Objects.toString(row.get(2, String.class), ""),
                        row.get(3, String.class),
                        Objects.equals(row.get(4), true)));
            }
        });
        return people;
    }

    /** For work outside a run. If the table was dropped, the next run writes the row from the state. */
    public static List<Write> upsert(Destination destination, Person person) {
        return OwnTables.isWhole(destination, OwnTables.USERS)
                ? List.of(Write.upsert(OwnTables.USERS, List.of(row(person))))
                : List.of();
    }

    /** Deletes the rows with these logins. */
    public static void delete(Destination destination, Predicate<String> logins) {
        List<Row> keys = new ArrayList<>();
        scan(destination, row -> {
            if (row.get(1) instanceof String login && logins.test(login)) {
                keys.add(row.prefix(1));
            }
        });
        if (!keys.isEmpty()) {
            destination.commit(new Batch(List.of(Write.delete(OwnTables.USERS, keys)), List.of()));
        }
    }

    private static void scan(Destination destination, Consumer<Row> visitor) {
        if (OwnTables.isWhole(destination, OwnTables.USERS)) {
            destination.scan(OwnTables.USERS, visitor);
        }
    }

    public static UUID idOf(Person person) {
        return Uuids.of(person.login());
    }

    /**
     * The rows that these people need written.
     *
     * @param news whether what is said of them is newer than the table, where no user list says better
     */
    synchronized List<Row> stale(Collection<Person> people, boolean news) {
        // In one order, so that writers in other processes cannot deadlock with this one.
        Map<UUID, Row> rows = new TreeMap<>();
        for (Person person : people) {
            Optional<Person> listed = directory.byLogin(person.login());
            Row wanted = row(listed.orElse(person));
            UUID id = wanted.require(0, UUID.class);
            Row have = stored().get(id);
            boolean usable = have != null
                    && have.prefix(2).equals(wanted.prefix(2))
                    && have.get(2) != null
                    && have.isWellFormed();
            boolean authoritative = (listed.isPresent() && !directory.isPartial()) || news;
            if (authoritative ? !wanted.equals(have) : !usable) {
                rows.put(id, wanted);
            }
        }
        return List.copyOf(rows.values());
    }

    /** The stored row that has just this id. */
    public synchronized Optional<Row> find(Object id) {
        return id instanceof UUID ? Optional.ofNullable(stored().get(id)) : Optional.empty();
    }

    /** The writes that store the rows. A row that has one of their logins under another id goes first, as logins are unique. */
    public synchronized List<Write> writes(List<Row> rows) {
        if (rows.isEmpty()) {
            return List.of();
        }
        stored();
        List<Row> displaced = rows.stream()
                .flatMap(row -> Stream.ofNullable(misfiled.get(row.get(1))))
                .map(row -> row.prefix(1))
                .filter(key -> rows.stream().noneMatch(row -> row.prefix(1).equals(key)))
                .toList();
        return List.of(Write.delete(OwnTables.USERS, displaced), Write.upsert(OwnTables.USERS, rows));
    }

    synchronized void written(List<Row> rows) {
        rows.forEach(row -> misfiled.remove(row.get(1)));
        rows.forEach(row -> stored().put(row.require(0, UUID.class), row));
    }

    private Map<UUID, Row> stored() {
        if (stored == null) {
            Map<UUID, Row> rows = new HashMap<>();
            scan(destination, row -> {
                if (row.get(0) instanceof UUID id) {
                    rows.put(id, row);
                }
                if (row.get(1) instanceof String login && !Uuids.of(login).equals(row.get(0))) {
                    misfiled.put(login, row);
                }
            });
            stored = rows;
        }
        return stored;
    }

    private static Row row(Person person) {
        String email = person.email();
        return Row.of(
                idOf(person),
                Texts.clean(person.login()),
                Texts.clean(person.displayName()),
                email == null ? null : Texts.clean(email),
                person.group());
    }
}
