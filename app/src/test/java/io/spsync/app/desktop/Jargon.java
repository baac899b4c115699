package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.desktop.web.Wording;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;

/** Finds the words of the command line and the config file in a text that a page shows. */
public final class Jargon {
    private static final Pattern ALWAYS =
            Pattern.compile("`|(?<![\\w-])--[a-z][a-z-]*|\\bconfig\\b|\\bspsync [a-z]+|\\bdestination\\.[a-z]+");
    private static final Pattern KEY = Pattern.compile("(?<![\\w./'-])[a-z]+(_[a-z0-9]+)+(?![\\w/'-])");

    private Jargon() {}

    public static List<String> in(String text) {
        return Stream.concat(
                        ALWAYS.matcher(text).results().map(MatchResult::group),
                        KEY.matcher(text).results().map(MatchResult::group).filter(Wording::isConfigWord))
                .toList();
    }

    /** Files to copy, names in the destination and SharePoint's own text are shown as they are. */
    static void checkPage(Document page) {
        Document words = page.clone();
        words.select("pre, code, option, textarea, [data-verbatim]").remove();
        String text = words.text() + " "
                + String.join(" ", words.select("[aria-label]").eachAttr("aria-label"));
        assertThat(in(text)).as("jargon in: %s", text).isEmpty();
    }
}
