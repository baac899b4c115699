package io.spsync.core.source;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * What a reader has learned about how to read a list's ambiguous values, such as its site's time zone. It is stored with
 * the list's position, so that a later run reads a value the same way. It also tells when values were read under a
 * conclusion that has since changed. One thread may store it while another adds to it.
 */
public final class Evidence {
    /** Facts under this subject hold for every list of the site. */
    public static final String SITE_DATES = "dates";

    // These are the stored keys.
    private static final String FACTS = "facts ";
    private static final String USED = "used ";
    private static final String NOTE = "note ";
    private static final String DOUBT = "doubt";
    private static final String OUTDATED = "outdated";

    private final Map<String, String> entries;

    /** @param stored as it was loaded, or the {@link #entries} of another view of the same evidence */
    public Evidence(Map<String, String> stored) {
        entries = stored instanceof ConcurrentSkipListMap ? stored : new ConcurrentSkipListMap<>(stored);
    }

    /** The form to store. It shows later changes too, so that no commit passes a value without its evidence. */
    public Map<String, String> entries() {
        return entries;
    }

    public SortedSet<String> facts(String subject) {
        String facts = entries.get(FACTS + subject);
        return facts == null ? new TreeSet<>() : new TreeSet<>(Arrays.asList(facts.split(" ")));
    }

    /** Facts are words, and only ever add up, so their order cannot matter. */
    public void add(String subject, Set<String> more) {
        SortedSet<String> facts = facts(subject);
        if (facts.addAll(more)) {
            entries.put(FACTS + subject, String.join(" ", facts));
        }
    }

    /** Empty when there is none. */
    public String note(String name) {
        return entries.getOrDefault(NOTE + name, "");
    }

    public void note(String name, String text) {
        entries.put(NOTE + name, text);
    }

    /** States the present conclusion about a subject. */
    public void conclude(String subject, String conclusion) {
        if (!entries.getOrDefault(USED + subject, conclusion).equals(conclusion)) {
            entries.put(OUTDATED, "");
        }
    }

    /** Records that a value was read under this conclusion. */
    public void use(String subject, String conclusion) {
        conclude(subject, conclusion);
        entries.putIfAbsent(USED + subject, conclusion);
    }

    public boolean isUsed(String subject) {
        return entries.containsKey(USED + subject);
    }

    /** Records that a value was left out for lack of evidence. */
    public void doubt() {
        entries.put(DOUBT, "");
    }

    public boolean inDoubt() {
        return entries.containsKey(DOUBT);
    }

    /** Whether some values would now be read otherwise. */
    public boolean isOutdated() {
        return entries.containsKey(OUTDATED);
    }

    /** For when every value is going to be read again. */
    public void forgetUses() {
        entries.keySet().removeIf(key -> key.startsWith(USED) || key.equals(DOUBT) || key.equals(OUTDATED));
    }
}
