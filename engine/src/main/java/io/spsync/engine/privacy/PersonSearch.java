package io.spsync.engine.privacy;

import io.spsync.core.SyncException;
import io.spsync.core.source.Person;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.people.Mention;
import io.spsync.engine.state.ErasureRecord;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the one person whom a login or an email means. */
final class PersonSearch {
    private static final int MAX_LENGTH = 400;
    private static final Pattern GUEST = Pattern.compile("(.+)_([^_]+)#ext#@.+");
    private static final String ONE_TIME_GUEST = "urn:spo:guest#";

    private PersonSearch() {}

    /** As logins are stored: in lower case, and without a claims prefix. It takes what Outlook and URLs make of one too. */
    static String normalized(String typed) {
        String word = typed.length() > MAX_LENGTH
                ? ""
                : typed.replace("\uFEFF", "")
                        .replace('\u00A0', ' ')
                        .strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("^.*<(.+)>$", "$1")
                        .replaceFirst("^mailto:", "")
                        .replace("%23", "#")
                        .replace("%40", "@")
                        .replaceFirst("^i:.*\\|", "");
        if (word.isBlank()) {
            throw SyncException.config("That is not a login or an email.", "Give one such as ana@contoso.com.");
        }
        return word;
    }

    /** Their login. A login comes before anyone else's email. It fails if the email is several people's. */
    static Optional<String> login(String word, List<Mention> mentions) {
        List<Person> people = mentions.stream()
                .map(Mention::person)
                .filter(person -> !person.group() && !ErasedPeople.isAnonymous(person))
                .toList();
        if (people.stream().anyMatch(person -> person.login().equals(word))) {
            return Optional.of(word);
        }
        List<String> logins = people.stream()
                .filter(person -> word.equalsIgnoreCase(person.email()) || word.equals(guestEmail(person.login())))
                .map(Person::login)
                .distinct()
                .sorted()
                .toList();
        for (String login : logins) {
            if (logins.stream().allMatch(alone(login, mentions, null)::hasLogin)) {
                return Optional.of(login);
            }
        }
        if (logins.isEmpty()) {
            return Optional.empty();
        }
        throw SyncException.config(
                logins.size() + " people in the copy have that email. Nothing was changed.",
                "Name one by their login, and repeat the command for each that is meant: " + String.join(", ", logins)
                        + ".");
    }

    /** Recognises just this person. */
    static ErasedPeople alone(String login, List<Mention> mentions, @Nullable Masker masker) {
        ErasedPeople person = new ErasedPeople(new ErasureRecord(), masker);
        person.add(
                login,
                mentions.stream()
                        .filter(mention -> !ErasedPeople.isAnonymous(mention.person()))
                        .toList());
        return person;
    }

    /** A guest's login is made from the address that they were invited at. */
    private static @Nullable String guestEmail(String login) {
        Matcher guest = GUEST.matcher(login);
        if (guest.matches()) {
            return guest.group(1) + "@" + guest.group(2);
        }
        return login.startsWith(ONE_TIME_GUEST) ? login.substring(ONE_TIME_GUEST.length()) : null;
    }
}
