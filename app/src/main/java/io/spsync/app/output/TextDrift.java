package io.spsync.app.output;

import io.spsync.engine.DriftReport;
import io.spsync.engine.DriftReport.Difference;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The result of drift, for people: each difference once, with the sites that have it. */
public final class TextDrift {
    private static final int MOST_SITES = 10;

    private TextDrift() {}

    public static void print(Terminal terminal, DriftReport report) {
        for (DriftReport.Entry entry : report.entries()) {
            long differing = entry.differences().stream()
                    .map(Difference::siteUrl)
                    .distinct()
                    .count();
            terminal.print(entry.prefix() + ": " + Formats.number(differing) + " of "
                    + Formats.count(entry.sites(), "site") + (differing == 1 ? " differs" : " differ")
                    + " from the majority.");
            for (List<Difference> alike : alike(entry)) {
                terminal.print("  " + alike.get(0).table() + ": " + sentence(alike.get(0)));
                alike.stream().limit(MOST_SITES).forEach(each -> terminal.print("    " + each.siteUrl()));
                if (alike.size() > MOST_SITES) {
                    terminal.print(
                            "    and " + Formats.number(alike.size() - MOST_SITES) + " more, which --json names");
                }
            }
        }
    }

    /** Each difference once, with the sites that have it. */
    public static List<List<Difference>> alike(DriftReport.Entry entry) {
        return Alike.by(entry.differences(), each -> each.table() + sentence(each));
    }

    /** Without a capital or a full stop. */
    public static String sentence(Difference difference) {
        String column = difference.column();
        return switch (difference.kind()) {
            case MISSING_LIST -> "the list '" + difference.list() + "' is missing";
            case EXTRA_LIST -> "the list '" + difference.list() + "' is extra";
            case MISSING_COLUMN -> "the column " + column + " is missing";
            case EXTRA_COLUMN -> "the column " + column + " is extra";
            case OTHER_TYPE ->
                "the column " + column + " has the type " + difference.found().get(0) + ", where most have "
                        + difference.usual().get(0);
            case OTHER_CHOICES ->
                "the column " + column + " has other choices: "
                        + Stream.concat(
                                        beyond("with ", difference.found(), difference.usual()),
                                        beyond("without ", difference.usual(), difference.found()))
                                .collect(Collectors.joining("; "));
        };
    }

    private static Stream<String> beyond(String lead, List<String> choices, List<String> others) {
        List<String> more = choices.stream()
                .filter(choice -> !others.contains(choice))
                .map(choice -> "'" + choice + "'")
                .toList();
        return more.isEmpty() ? Stream.empty() : Stream.of(lead + String.join(", ", more));
    }
}
