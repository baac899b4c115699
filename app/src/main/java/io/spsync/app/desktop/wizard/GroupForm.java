package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import io.spsync.core.SyncException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An entry of many sites while it is being described. It waits among what is set aside until it is taken, and keeps
 * what was typed for each way of naming the sites.
 */
public record GroupForm(Settings typed) {
    private static final String ASIDE = "many sites";
    private static final String WAY = "way";
    private static final String REPLACES = "replaces";
    private static final String PREFIX = "prefix";
    private static final String MATCH = "match";
    private static final String URLS = "urls";
    private static final String REGISTER = "from_list";
    private static final String EXCLUDED = "exclude_sites";
    private static final String SUBSITES = "subsites";

    public enum Way {
        PATTERN("By pattern", "Every site whose address fits, new ones too."),
        ADDRESSES("By address", "The sites that you paste."),
        REGISTER("From a register", "The sites that a SharePoint list names.");

        private final String label;
        private final String help;

        Way(String label, String help) {
            this.label = label;
            this.help = help;
        }

        public String label() {
            return label;
        }

        public String help() {
            return help;
        }
    }

    static GroupForm in(Choices choices) {
        return new GroupForm(choices.aside().section(ASIDE));
    }

    static GroupForm editing(SiteEntry site) {
        Settings own = site.settings();
        Way way = own.has(REGISTER) ? Way.REGISTER : own.has(MATCH) ? Way.PATTERN : Way.ADDRESSES;
        List<String> urls = Stream.of(URLS, "url", "id")
                .flatMap(key -> own.texts(key).stream())
                .toList();
        return new GroupForm(own.only(PREFIX, REGISTER)
                .with(MATCH, own.texts(MATCH))
                .with(URLS, urls)
                .with(EXCLUDED, own.texts(EXCLUDED))
                .with(SUBSITES, own.flag(SUBSITES) ? "true" : "")
                .with(WAY, way.name())
                .with(REPLACES, site.address()));
    }

    /** For a pattern, or several addresses, that were typed where one site is expected. */
    static GroupForm startingFrom(String text) {
        boolean pattern = text.contains("*");
        return new GroupForm(Settings.NONE.with(pattern ? MATCH : URLS, split(text)))
                .withWay((pattern ? Way.PATTERN : Way.ADDRESSES).name());
    }

    static List<String> split(String text) {
        return Stream.of(text.split("(?i)\\R|[\\s,;]+(?=https?://)"))
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .distinct()
                .toList();
    }

    static Choices discard(Choices choices) {
        return choices.withAside(aside -> aside.without(ASIDE));
    }

    public Way way() {
        return Stream.of(Way.values())
                .filter(way -> way.name().equals(typed.text(WAY)))
                .findFirst()
                .orElse(Way.PATTERN);
    }

    public String lines(String key) {
        return String.join("\n", typed.texts(key));
    }

    public boolean isNew() {
        return !typed.has(REPLACES);
    }

    /** What was typed or else, as in proj for /sites/proj-*, the word that the addresses start with. */
    public String prefix() {
        if (typed.has(PREFIX)) {
            return typed.text(PREFIX);
        }
        return typed.texts(way() == Way.ADDRESSES ? URLS : MATCH).stream()
                .limit(1)
                .map(address -> address.replaceFirst("(?i)^(https?://)?[^/]*(/(sites|teams|\\*)/)?", ""))
                .flatMap(path -> Pattern.compile("[A-Za-z]+").matcher(path).results())
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .findFirst()
                .orElse("all");
    }

    /** Whether it holds something that the replication does not have yet. */
    boolean isPending(Choices choices) {
        return choices.site(typed.text(REPLACES))
                .map(site -> !editing(site).entry().equals(entry()))
                .orElseGet(() -> Stream.of(MATCH, URLS, REGISTER).anyMatch(typed::has));
    }

    GroupForm read(PageRequest form) {
        Settings read = typed.with(PREFIX, form.text(PREFIX)).with(SUBSITES, form.has(SUBSITES) ? "true" : "");
        for (String key : List.of(MATCH, URLS, EXCLUDED)) {
            if (form.has(key)) {
                read = read.with(key, split(String.join("\n", form.all(key))));
            }
        }
        for (String key : List.of("site", "list", "column")) {
            if (form.has("register-" + key)) {
                read = read.with(REGISTER, read.section(REGISTER).with(key, form.text("register-" + key)));
            }
        }
        return new GroupForm(read);
    }

    GroupForm withWay(String way) {
        return new GroupForm(typed.with(WAY, way));
    }

    GroupForm leavingOut(String address) {
        return new GroupForm(typed.with(
                EXCLUDED,
                Stream.concat(typed.texts(EXCLUDED).stream(), Stream.of(address))
                        .distinct()
                        .toList()));
    }

    Choices keptIn(Choices choices) {
        return choices.withAside(aside -> aside.with(ASIDE, typed));
    }

    void checkFilled() {
        if (way() == Way.ADDRESSES && !typed.has(URLS)) {
            throw SyncException.config("No address is given.", "Paste the sites' addresses, one on each line.");
        } else if (way() == Way.REGISTER && typed.section(REGISTER).keys().size() < 3) {
            throw SyncException.config("The register is not fully named.", "Give its site, its list and its column.");
        } else if (way() != Way.ADDRESSES && !typed.has(MATCH)) {
            throw SyncException.config(
                    "No pattern is given.", "Type one such as https://contoso.sharepoint.com/sites/proj-*.");
        }
    }

    /** The sites alone, with all their lists. */
    SiteEntry entry() {
        Settings named = switch (way()) {
            case PATTERN -> typed.only(MATCH);
            case ADDRESSES -> typed.only(URLS);
            case REGISTER -> typed.only(MATCH, REGISTER);
        };
        return new SiteEntry(named.withAll(typed.only(EXCLUDED, SUBSITES)).with(PREFIX, prefix()));
    }

    /** Puts it among the sites. An entry that it replaces passes on its place, its lists and its other settings. */
    Choices takenInto(Choices choices) {
        String replaced = typed.text(REPLACES);
        if (choices.sites().stream()
                .anyMatch(site -> !site.address().equals(replaced)
                        && site.settings().text(PREFIX).equalsIgnoreCase(prefix()))) {
            throw SyncException.config(
                    "Other sites already have the table prefix '" + prefix() + "'.", "Type another one.");
        } else if (choices.site(replaced).isEmpty()) {
            return discard(choices)
                    .withSites(Stream.concat(choices.sites().stream(), Stream.of(entry().withLists(List.of())))
                            .toList());
        }
        return discard(choices)
                .withSite(
                        replaced,
                        site -> new SiteEntry(site.settings()
                                .without("url", "id", MATCH, URLS, REGISTER, EXCLUDED, SUBSITES)
                                .withAll(entry().settings())));
    }

    /** Sentences that say which sites an entry names. */
    public static List<String> describe(SiteEntry site) {
        GroupForm form = editing(site);
        Settings typed = form.typed;
        Settings register = typed.section(REGISTER);
        String patterns = String.join(" or ", typed.texts(MATCH));
        List<String> sentences = new ArrayList<>();
        sentences.add(
                switch (form.way()) {
                    case PATTERN -> "Every site that matches " + patterns;
                    case ADDRESSES ->
                        Formats.count(typed.texts(URLS).size(), "site") + " by address: "
                                + Alike.some(typed.texts(URLS));
                    case REGISTER ->
                        "The sites in the column '" + register.text("column") + "' of the list '"
                                + register.text("list") + "' on " + register.text("site") + ", if they match "
                                + patterns;
                });
        if (typed.has(SUBSITES)) {
            sentences.add("With their subsites");
        }
        if (typed.has(EXCLUDED)) {
            sentences.add("Sites left out: " + String.join(", ", typed.texts(EXCLUDED)));
        }
        return sentences;
    }
}
