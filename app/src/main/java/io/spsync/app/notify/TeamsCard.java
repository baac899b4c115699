package io.spsync.app.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.app.output.Terminal;
import io.spsync.core.destination.Comments;
import java.util.List;
import java.util.Locale;

/** The body for a Teams workflow: an Adaptive Card. All its text is in runs, which are never read as Markdown. */
final class TeamsCard {
    /** Teams takes about 28 KB, and a workflow says 202 before it finds out. */
    private static final int MAX_BYTES = 20_000;

    private static final int MAX_TEXT = 700;

    private TeamsCard() {}

    static ObjectNode message(String replication, List<Notice> notices) {
        ObjectNode message = JsonNodeFactory.instance.objectNode().put("type", "message");
        ObjectNode card = message.putArray("attachments")
                .addObject()
                .put("contentType", "application/vnd.microsoft.card.adaptive")
                .putNull("contentUrl")
                .putObject("content")
                .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
                .put("type", "AdaptiveCard")
                .put("version", "1.2");
        card.putObject("msteams").put("width", "Full");
        ArrayNode body = card.putArray("body");
        paragraph(body, "SPSync: " + replication).put("weight", "Bolder").put("size", "Medium");
        int shown = 0;
        for (List<Notice> alike : Notice.alike(notices)) {
            describe(
                    alike,
                    body.addObject()
                            .put("type", "Container")
                            .put("separator", true)
                            .putArray("items"));
            if (message.toString().getBytes(UTF_8).length > MAX_BYTES) {
                body.remove(body.size() - 1);
                paragraph(body, "And " + (notices.size() - shown) + " more. See the log, or run spsync status.");
                break;
            }
            shown += alike.size();
        }
        return message;
    }

    private static void describe(List<Notice> alike, ArrayNode items) {
        Notice first = alike.get(0);
        String color = switch (first.event()) {
            case FAILING -> "Attention";
            case STALE, FORKED, HELD -> "Warning";
            case RECOVERED -> "Good";
        };
        String word = first.event().word();
        paragraph(
                        items,
                        word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1) + ": "
                                + Notice.subjects(alike))
                .put("weight", "Bolder")
                .put("color", color);
        paragraph(items, first.message());
        if (first.remedy() != null) {
            paragraph(items, first.remedy()).put("isSubtle", true);
        }
    }

    private static ObjectNode paragraph(ArrayNode parent, String text) {
        // Even in a run, two braces start a DATE() or TIME() function. A zero-width space parts them.
        String plain = Terminal.neutral(text).replaceAll("\\{(?=\\{)", "{\u200b");
        return parent.addObject()
                .put("type", "RichTextBlock")
                .putArray("inlines")
                .addObject()
                .put("type", "TextRun")
                .put("text", Comments.cut(plain, MAX_TEXT, String::length));
    }
}
