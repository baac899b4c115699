package io.spsync.engine;

import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;

/** The HTML of a rich text column. */
public final class RichText {
    /** SharePoint's editor scatters no-break and zero-width spaces through its HTML. */
    private static final Pattern SPACES = Pattern.compile("[\\s\\u00a0]+");

    private static final String ZERO_WIDTH_SPACE = "\u200b";
    private static final Pattern AROUND_BREAKS = Pattern.compile(" ?([\\n\\t]) ?");
    private static final Pattern RUNS = Pattern.compile(" {2,}");
    private static final Set<String> CELLS = Set.of("td", "th");

    private RichText() {}

    /** The words that a reader sees, with a line for each paragraph, list item or table row, and a tab between cells. */
    public static String plain(String html) {
        StringBuilder text = new StringBuilder();
        Jsoup.parseBodyFragment(html).body().traverse(new NodeVisitor() {
            @Override
            public void head(Node node, int depth) {
                if (node instanceof TextNode words) {
                    append(words, text);
                } else if (node.nameIs("br")) {
                    text.append('\n');
                } else if (node instanceof Element cell && CELLS.contains(cell.normalName())) {
                    text.append(cell.previousElementSibling() == null ? "" : "\t");
                } else {
                    endLine(node, text);
                }
            }

            @Override
            public void tail(Node node, int depth) {
                endLine(node, text);
            }
        });
        String single = RUNS.matcher(text).replaceAll(" ");
        return AROUND_BREAKS.matcher(single).replaceAll("$1").strip();
    }

    private static void append(TextNode node, StringBuilder text) {
        String words = SPACES.matcher(node.getWholeText().replace(ZERO_WIDTH_SPACE, ""))
                .replaceAll(" ");
        if (!words.isBlank() || !isAtStart(text)) {
            text.append(words);
        }
    }

    private static void endLine(Node node, StringBuilder text) {
        if (node instanceof Element element
                && element.isBlock()
                && !CELLS.contains(element.normalName())
                && !isAtStart(text)) {
            text.append('\n');
        }
    }

    private static boolean isAtStart(StringBuilder text) {
        return text.isEmpty() || text.charAt(text.length() - 1) == '\n' || text.charAt(text.length() - 1) == '\t';
    }
}
