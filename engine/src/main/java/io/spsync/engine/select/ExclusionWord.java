package io.spsync.engine.select;

import io.spsync.core.Nearest;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.state.MatchedWords;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A word of {@code exclude_columns} or {@code exclude_lists}. Case and stray spaces never count, and {@code *} stands for any text. */
public record ExclusionWord(String text) {

    /** A pattern may match nothing, so that it can serve as a precaution. */
    public boolean isPattern() {
        return text.contains("*");
    }

    public boolean matches(String name, String title, String id) {
        return isPattern()
                ? covers(name) || covers(title)
                : Stream.of(name, title, id).map(Texts::asSeen).anyMatch(Texts.asSeen(text)::equalsIgnoreCase);
    }

    /** Takes each fixed part at its first place, which is enough for such patterns and never backtracks. */
    private boolean covers(String name) {
        String[] parts = MatchedWords.normal(Texts.asSeen(text)).split("\\*", -1);
        String lower = MatchedWords.normal(Texts.asSeen(name));
        String last = parts[parts.length - 1];
        int at = lower.startsWith(parts[0]) ? parts[0].length() : -1;
        for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
            int found = lower.indexOf(parts[i], at);
            at = found < 0 ? -1 : found + parts[i].length();
        }
        return at >= 0 && lower.length() - at >= last.length() && lower.endsWith(last);
    }

    /** The words by which a user may have meant one of these columns. */
    public static List<String> spellings(List<SourceColumn> columns) {
        return columns.stream()
                .filter(column -> column.role() != SourceColumn.Role.BUILT_IN)
                .flatMap(column -> Stream.of(column.name(), column.title()))
                .toList();
    }

    /** The remedy for a word that matches nothing. */
    public String advice(Collection<String> candidates) {
        return Nearest.hint(text, candidates) + "Correct or remove the word, or write '" + text
                + "*' to keep it as a precaution.";
    }
}
