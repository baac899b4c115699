package io.spsync.app.desktop.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.app.config.ConfigSchema;
import io.spsync.core.destination.DestinationFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts a message that was written for the command line into the app's words: no config key, command, flag or backtick.
 * Every message, warning and help text passes through here on its way to a page, those in the stored history too.
 *
 * <p>Phrases that the app has its own remedy for come first. General rules then catch whatever is left, so a message that
 * is added elsewhere needs a phrase here only to read better.
 */
public final class Wording {
    /** Messages quote the names of a user's lists and columns like this, and those stay as they are. */
    private static final Pattern QUOTED = Pattern.compile("(?<![\\p{L}\\p{N}])'[^\\n]*?'(?![\\p{L}\\p{N}])");

    /** Stands for the config file in a message that names one. */
    public static final String NO_FILE = "FILE";

    private static final char HELD = '\uE000';

    private static final List<Rule> PHRASES = List.of(
            rule(
                    "If that is this replication's former name, run `spsync adopt CONFIG --from NAME`\\. If this list replaces that one, run `spsync adopt CONFIG`",
                    "If this replication replaces that one, choose Take over its copy on the page Runs, where a run offers it"),
            rule("run `spsync adopt CONFIG`", "choose Look for the new list on the page Runs"),
            rule("run once with --confirm-config", "confirm that on the page Runs"),
            rule(
                    "To copy it, put \\S+ in add_\\w+\\. To leave it out, put it in exclude_\\w+\\.",
                    "Say yes or no to it on the page Runs."),
            rule("A \\.csv file keeps it whole", "The copy has it whole"),
            rule("accept this with --allow-loss", "tick that the copy may be moved even so"),
            rule(
                    "Give the target's config an empty file, folder or dataset_name\\. If an earlier migration filled it, it is ready for `spsync run`",
                    "Choose an empty file, folder or schema. If an earlier move filled it, choose it again and Save"),
            rule("Give the target's config a destination of its own", "Choose another destination"),
            rule(
                    "Check the first config's name and destination\\. The config of the existing copy comes first",
                    "There is nothing to move, so choose the destination again and Save"),
            rule("Run it first with `spsync run`", "Choose Run now"),
            rule("The first config has", "The replication has"),
            rule("The second config has", "This edit has"),
            rule("Run it with `spsync run`, and then migrate", "Choose Run now, and then move the copy"),
            rule(
                    "Give the first config the same settings, run it with `spsync run`, and then migrate",
                    "First save and run them with the old destination. Then move the copy"),
            rule("or run `spsync run`", "or choose Run now"),
            rule("`spsync status` shows", "The page Lists shows"),
            rule("with `spsync status`", "on the page Sites"),
            rule(": spsync grants FILE", ", choose Edit. The step Sign in writes the request."),
            rule("change account: spsync login FILE", "choose Edit and sign in with another account."),
            rule(": spsync run FILE --dry-run --json", ", choose Edit and look at the step Review."),
            rule(
                    "Set the site's time_zone to the one in its Regional settings, as in `[^`]*`",
                    "In the step Sites, set the site's time zone to the one in its Regional settings"),
            rule("run again with --allow-mass-delete( --site \\S+(?=\\.))?", "confirm that on the page Runs"),
            rule("[Rr]un `spsync verify --repair`", "choose Repair"),
            rule("Run `spsync login`( again| with this config, as the same user of this computer)?", "Sign in again"),
            rule("run `spsync login`( again)?", "sign in again"),
            rule("`spsync grants` (writes the request|prints the commands)", "the step Sign in writes the request"),
            rule("with `spsync discover`", "in the step Lists"),
            rule("(use|run( again)?,? with|then use) --full-refresh", "choose Verify and then Repair"),
            rule("(?:with|in) (?:ex|in)clude_columns( or include_columns)?(?=[.,]|$)", "in the step Lists"),
            rule("^in (ex|in)clude_columns$", "unticked"),
            rule(
                    " To copy (it all the same|the text), (name it|name the lookup|put its id, [-0-9a-f]+,) in add_columns\\.",
                    ""),
            rule("(?:with|in) exclude_lists", "in the step Lists"),
            rule("take it out of the config \\(exclude_lists\\)", "untick it in the step Lists"),
            rule("set time_zone in the config", "set the site's time zone in the step Sites"),
            rule(
                    "^mask_key is not the key that the hashes",
                    "The masking key is not the one that the scrambled values"),
            rule(
                    "move every hashed column to exclude_columns for one run, which erases the old hashes",
                    "untick every scrambled column in the step Lists for one run, which erases the old values"),
            rule("\\bMask ([^.]+) with hash\\.", "Scramble $1."),
            rule("\\bMask ([^.]+) with last4\\.", "Keep only the last four characters of $1."),
            rule("\\bMask ([^.]+) with year\\.", "Keep only the year of $1."),
            rule("\\bMask ([^.]+) with month\\.", "Keep only the year and month of $1."),
            rule("is no longer in the config", "is no longer ticked"),
            rule("Default: the config's name, ending in \\.db", ""),
            rule("`kind: \\w+`", "This destination"),
            rule("`provider: local`", "Making vectors on this computer"),
            rule("For auth: aws_iam,", "With AWS IAM,"),
            rule("`az login( --service-principal)?`", "the Azure CLI's sign-in"));

    private static final List<Rule> GENERAL = List.of(
            rule("`spsync ([a-z-]+)[^`]*(`|$)", "the command line's $1 command"),
            rule("\\b([Tt]he|[Tt]his|[Aa]nother|[Oo]ne|[Aa]|[Tt]hat) config\\b", "$1 replication"),
            rule("\\bconfig\\b", "replication"),
            rule("\\b(?:destination|auth|embedding)\\.(?=[a-z]{3})", ""),
            rule("`", ""));

    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--([a-z][a-z-]*)");
    private static final Pattern KEY = Pattern.compile("(?<![\\w./-])[a-z]+(?:_[a-z0-9]+)+(?![\\w/-])");
    private static final Pattern ACRONYM = Pattern.compile("\\b(api|aws|ca|http|iam|id|s3|sas|ssl|tls|uri|url)\\b");

    private static final Map<String, String> LABELS = Map.ofEntries(
            Map.entry("tenant_id", "Directory (tenant) ID"),
            Map.entry("client_id", "Application (client) ID"),
            Map.entry("graph_url", "Graph address"),
            Map.entry("certificate", "Certificate file"),
            Map.entry("token", "Access token"),
            Map.entry("auth", "Authentication"),
            Map.entry("dataset_name", "Schema or dataset"),
            Map.entry("prefix", "Table prefix"),
            Map.entry("exclude_columns", "Columns left out"),
            Map.entry("include_columns", "Chosen columns"),
            Map.entry("add_columns", "Added columns"),
            Map.entry("rename_columns", "Renamed columns"),
            Map.entry("mask_columns", "Masked columns"),
            Map.entry("exclude_lists", "Lists left out"),
            Map.entry("exclude_sites", "Sites left out"),
            Map.entry("from_list", "Register of sites"),
            Map.entry("mask_key", "Masking key"),
            Map.entry("embedding", "Vectors"),
            Map.entry("true", "Yes"),
            Map.entry("entra_id", "Entra ID"),
            Map.entry("azure_openai", "Azure OpenAI"),
            Map.entry("openai", "OpenAI"),
            Map.entry("us_gov", "US Government"),
            Map.entry("us_gov_dod", "US Government DoD"));

    /** Every key and enumerated value that a config can have. */
    private static final Set<String> CONFIG_WORDS = configWords();

    private record Rule(Pattern pattern, String replacement) {}

    private Wording() {}

    public static String plain(String message) {
        Deque<String> names = new ArrayDeque<>();
        String text = QUOTED.matcher(message.replace(HELD, ' ')).replaceAll(name -> {
            names.add(name.group());
            return String.valueOf(HELD);
        });
        text = apply(GENERAL, apply(PHRASES, text));
        text = FLAG.matcher(text)
                .replaceAll(
                        flag -> "the command line's option “" + flag.group(1).replace('-', ' ') + "”");
        text = KEY.matcher(text)
                .replaceAll(
                        word -> CONFIG_WORDS.contains(word.group()) ? "“" + label(word.group()) + "”" : word.group());
        text = Pattern.compile("(?<=\\. |^)the (?=command line's|step )|(?<=\\. |^)choose ")
                .matcher(text)
                .replaceAll(start -> capitalized(start.group()));
        return Pattern.compile(String.valueOf(HELD))
                .matcher(text)
                .replaceAll(held -> Matcher.quoteReplacement(names.remove()))
                .strip();
    }

    /** A column's comment quotes SharePoint's descriptions unmarked, so only SPSync's own sentence is reworded. */
    public static String ofComment(String comment) {
        return comment.replace("Empty: the config leaves", "Empty: the replication leaves");
    }

    /** What pages call a key of the config, or one of its enumerated values. */
    public static String label(String key) {
        String words = ACRONYM.matcher(key.replace('_', ' '))
                .replaceAll(found -> found.group().toUpperCase(Locale.ROOT));
        return LABELS.getOrDefault(key, capitalized(words));
    }

    public static boolean isConfigWord(String word) {
        return CONFIG_WORDS.contains(word);
    }

    public static String capitalized(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    private static String apply(List<Rule> rules, String message) {
        String text = message;
        for (Rule rule : rules) {
            // A match that holds a quoted name keeps it, or the names after it would shift.
            text = rule.pattern()
                    .matcher(text)
                    .replaceAll(found -> rule.replacement()
                            + (" " + HELD).repeat((int)
                                    found.group().chars().filter(c -> c == HELD).count()));
        }
        return text;
    }

    private static Rule rule(String pattern, String replacement) {
        return new Rule(Pattern.compile(pattern), replacement);
    }

    private static Set<String> configWords() {
        try {
            JsonNode schema = new ObjectMapper().readTree(ConfigSchema.json());
            Set<String> words = new HashSet<>(LABELS.keySet());
            words.add("aws_iam");
            for (String key : List.of("properties", "enum")) {
                collect(schema, key, words);
            }
            DestinationFactory.installed().forEach(kind -> kind.options().forEach(option -> words.add(option.key())));
            return Set.copyOf(words);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void collect(JsonNode node, String key, Set<String> words) {
        node.path(key).fieldNames().forEachRemaining(words::add);
        node.path(key).forEach(value -> words.add(value.asText()));
        node.forEach(child -> collect(child, key, words));
    }
}
