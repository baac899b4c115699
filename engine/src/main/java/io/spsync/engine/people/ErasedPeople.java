package io.spsync.engine.people;

import io.spsync.core.source.Grant;
import io.spsync.core.source.Person;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.state.ErasureRecord;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.StateStore;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognises erased people: by their account in a site collection, which outlasts a change of login, and elsewhere by a
 * salted hash of their login. A name counts only where nothing else tells who someone is. For one thread.
 */
public final class ErasedPeople {
    public static final String NAME = "Erased person";
    private static final String ANONYMOUS = "erased:";

    /** The parts of a raw value or a message that could be a name or an address. */
    private static final List<Pattern> PARTS = Stream.of(
                    "\"([^\"]+)\"", "([^;#]+)", "([^\\s\"'<>()|,;:@]++@[\\p{L}\\d.-]*[\\p{L}\\d])")
            .map(Pattern::compile)
            .toList();

    private static final int MAX_SEARCHED = 4100;

    /** Each word is part of stored hashes, so never change one. */
    private static final String LOGIN = "login";

    private static final String EMAIL = "email";
    private static final String DISPLAY_NAME = "name";

    /** The name of someone whose real login the copy never knew, so that their grants can be told by nothing else. */
    private static final String READER = "reader";

    private static final String PSEUDONYM = "pseudonym";

    private final ErasureRecord record;
    private final @Nullable Masker masker;

    /** @param masker makes the pseudonyms of the logins that it learns; null where no column has any */
    public ErasedPeople(ErasureRecord record, @Nullable Masker masker) {
        this.masker = masker;
        this.record = record;
    }

    public static ErasedPeople read(StateStore store) {
        return new ErasedPeople(ErasureRecord.read(store).value(), null);
    }

    public static boolean isAnonymous(Person person) {
        return person.login().startsWith(ANONYMOUS);
    }

    public boolean isEmpty() {
        return record.hashes().isEmpty();
    }

    /** What the copy may hold of them. It is the same person unless they were erased. */
    public Person conceal(Mention mention) {
        Person person = mention.person();
        if (isEmpty() || isAnonymous(person)) {
            return person;
        } else if (includes(mention)) {
            return anonymous(record.accounts().getOrDefault(mention.account(), derivedLogin(mention.account())));
        }
        // They may be a namesake, so only the name is withheld.
        return ListPeople.isUnresolved(person) && has(DISPLAY_NAME, person.displayName())
                ? new Person(person.login(), ListPeople.unknownName(mention.number()), person.email(), person.group())
                : person;
    }

    /** Stands in one list for an erased login whose account is not known. */
    public Person anonymousIn(ListKey list) {
        return anonymous(derivedLogin(list.path()));
    }

    public boolean includes(Mention mention) {
        Person person = mention.person();
        if (knowsAccount(mention)) {
            return true;
        } else if (isEmpty() || person.group()) {
            return false;
        }
        String login = person.login();
        if (mention.source() == Mention.Source.FORMER) {
            // The login may have passed to the erased person since.
            return has(LOGIN, login) && has(DISPLAY_NAME, person.displayName());
        }
        // Where a user list cannot be read, a person's email stands for their login.
        boolean emailAsLogin = login.equalsIgnoreCase(person.email()) && has(EMAIL, login);
        return has(LOGIN, login)
                || (emailAsLogin && mention.source() == Mention.Source.ITEMS)
                || ((emailAsLogin || has(LOGIN, person.email())) && has(DISPLAY_NAME, person.displayName()));
    }

    public boolean knowsAccount(Mention mention) {
        return mention.number() != 0 && record.accounts().containsKey(mention.account());
    }

    /** An Entra object id that was erased counts as a login. */
    public boolean hasLogin(String login) {
        return has(LOGIN, login);
    }

    public boolean hasPseudonym(UUID id) {
        return Masker.isPseudonym(id) && has(PSEUDONYM, id.toString());
    }

    /** The ids of the anonymous people whom a list's rows may point at. */
    public static Set<UUID> anonymousIds(StateStore store, ListKey list) {
        KnownPeople known = store.people(list).value();
        return Stream.concat(known.people().values().stream(), known.former().values().stream())
                .filter(ErasedPeople::isAnonymous)
                .map(UsersTable::idOf)
                .collect(Collectors.toSet());
    }

    public boolean hasAddress(String loginOrEmail) {
        return has(LOGIN, loginOrEmail) || has(EMAIL, loginOrEmail);
    }

    /** Whether the grant is for one of them. */
    public boolean isGrantee(Grant grant) {
        return has(LOGIN, grant.principal())
                || has(LOGIN, grant.login())
                || has(grant.login() == null ? DISPLAY_NAME : READER, grant.name());
    }

    /** Whether the text is the name, email or login of one of them. */
    public boolean isNamedBy(@Nullable String text) {
        return text != null
                && !isEmpty()
                && (has(DISPLAY_NAME, text)
                        || has(EMAIL, text)
                        || has(LOGIN, text.substring(text.lastIndexOf('|') + 1)));
    }

    /** Whether the text or a delimited part of it is. */
    public boolean isQuotedIn(String text) {
        String start = text.substring(0, Math.min(text.length(), MAX_SEARCHED));
        return !isEmpty()
                && (isNamedBy(start)
                        || PARTS.stream()
                                .flatMap(part -> part.matcher(start).results())
                                .anyMatch(part -> isNamedBy(part.group(1))));
    }

    /** Whether a lookup points at one of them in the site's user list: it has both their number and their text. */
    public boolean isShownBy(UUID collection, long targetId, @Nullable String text) {
        return !isEmpty() && record.accounts().containsKey(collection + ":" + targetId) && isNamedBy(text);
    }

    /** Grows whenever the record learns something that bears on the collection's lists. */
    public long revisionFor(UUID collection) {
        String prefix = collection + ":";
        return record.hashes().size()
                + record.accounts().keySet().stream()
                        .filter(account -> account.startsWith(prefix))
                        .count();
    }

    /** Adds a person, with every account and login that the mentions link to this login. All get one anonymous login. */
    public void add(String login, List<Mention> mentions) {
        List<Mention> own = mentions.stream()
                .filter(mention -> mention.person().login().equals(login))
                .toList();
        boolean held = own.stream().anyMatch(mention -> mention.source() != Mention.Source.FORMER);
        putLogin(login);
        own.stream()
                .filter(mention -> !held || mention.source() != Mention.Source.FORMER)
                .forEach(this::putDetails);
        String anonymous = ANONYMOUS + UUID.randomUUID();
        learn(mentions, mention -> anonymous);
    }

    /** Adds the further accounts and logins of those who are erased already. Returns whether there were any. */
    public boolean learn(List<Mention> mentions) {
        Map<String, String> byLogin = new HashMap<>();
        return learn(
                mentions,
                mention -> byLogin.computeIfAbsent(mention.person().login(), login -> derivedLogin(mention.account())));
    }

    private boolean learn(List<Mention> mentions, Function<Mention, String> anonymousLogin) {
        long start = size();
        long before;
        do {
            before = size();
            for (Mention mention : mentions) {
                Person person = mention.person();
                if (isAnonymous(person)) {
                    putAccount(mention, person.login());
                } else if (includes(mention)) {
                    putAccount(mention, anonymousLogin.apply(mention));
                    if (mention.source() != Mention.Source.FORMER || !passedOn(person, mentions)) {
                        putLogin(person.login());
                    }
                    putDetails(mention);
                }
            }
        } while (size() > before);
        return size() > start;
    }

    /** Whether somebody else has this former login now. */
    private boolean passedOn(Person former, List<Mention> mentions) {
        return mentions.stream()
                .anyMatch(other -> other.source() != Mention.Source.FORMER
                        && other.number() != 0
                        && other.person().login().equals(former.login())
                        && !other.person().displayName().equals(former.displayName())
                        && !knowsAccount(other));
    }

    private void putLogin(String login) {
        put(LOGIN, login);
        if (masker != null) {
            put(PSEUDONYM, masker.pseudonym(Uuids.of(login)).toString());
        }
    }

    private void putAccount(Mention mention, String anonymousLogin) {
        if (mention.number() != 0) {
            record.addAccount(mention.account(), anonymousLogin);
        }
    }

    private void putDetails(Mention mention) {
        Person person = mention.person();
        if (mention.source() != Mention.Source.FORMER) {
            put(EMAIL, person.email());
        }
        if (!ListPeople.isUnknownName(person.displayName())) {
            put(DISPLAY_NAME, person.displayName());
            if (mention.source() == Mention.Source.ITEMS) {
                put(READER, person.displayName());
            }
        }
    }

    private long size() {
        return (long) record.hashes().size() + record.accounts().size();
    }

    private boolean has(String kind, @Nullable String text) {
        return text != null && !isEmpty() && record.hashes().contains(hash(kind, text));
    }

    private void put(String kind, @Nullable String text) {
        if (text != null && !text.isBlank()) {
            record.addHash(hash(kind, text));
        }
    }

    private String hash(String kind, String text) {
        return Uuids.of(record.salt() + "/" + kind + "/"
                        + Texts.clean(text).strip().toLowerCase(Locale.ROOT))
                .toString();
    }

    /** The same in every process, so that runs which meet an account at once agree on it. */
    private String derivedLogin(String place) {
        return ANONYMOUS + Uuids.of(record.salt() + "/" + place);
    }

    private static Person anonymous(String login) {
        return new Person(login, NAME, null, false);
    }
}
