package io.spsync.app.config;

import io.spsync.core.SyncException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/** Parses the file within limits. The parser's messages quote the text, which may be a secret, so none is passed on. */
final class YamlText {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 20;
    private static final int MAX_ALIASES = 200;

    /** An escape that is far likelier to be part of a path, as in "C:\temp" and "data\new.db". */
    private static final Pattern PATH_ESCAPE = Pattern.compile("^\"[A-Za-z]:\\\\|\\\\[0abtnvfreN_LP ]");

    private static final Pattern CURLY_QUOTE = Pattern.compile("[\\x{2018}-\\x{201f}\\x{ab}\\x{bb}]");

    private static final String BACKSLASH = "A backslash inside double quotes starts an escape.";
    private static final String BACKSLASH_REMEDY = "Put the value in single quotes, as in 'C:\\data\\copy.db'.";
    private static final String QUOTE_REMEDY = "Put the value in single quotes.";

    private YamlText() {}

    static Node parse(ConfigFile origin, String text) {
        LoadSettings settings = LoadSettings.builder()
                .setMaxAliasesForCollections(MAX_ALIASES)
                .setBufferSize(text.length() + 2)
                .build();
        try {
            checkLimits(origin, text, new Parse(settings).parseString(text));
            return new Compose(settings)
                    .composeString(text)
                    .orElseThrow(() -> origin.error("The file is empty.", "Start from the example in docs/config.md."));
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(origin, text, e);
        } catch (ReaderException e) {
            int line = 1
                    + (int) text.chars()
                            .limit(Math.max(0, text.indexOf(e.getCodePoint())))
                            .filter(c -> c == '\n')
                            .count();
            throw origin.error(line, "This line holds a control character.", "Remove it, and save the file as UTF-8.");
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw origin.error("The file is not valid YAML.", "Compare it with the example in docs/config.md.");
        }
    }

    static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }

    static String read(ConfigFile origin) {
        try (InputStream in = Files.newInputStream(origin.file())) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw origin.error("The file is larger than 1 MB.", "Check that it is the config, or split it.");
            }
            StringWriter text = new StringWriter();
            new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (NoSuchFileException e) {
            throw origin.error("There is no such file.", "Check the path. Notepad may have added .txt to the name.");
        } catch (CharacterCodingException e) {
            throw origin.error("The file is not UTF-8 text.", "Save it again, choosing the encoding UTF-8.");
        } catch (IOException e) {
            throw origin.error("The file cannot be read.", "Check that it is a file, and that you may read it.");
        }
    }

    /** Done on the flat stream of events, since building a deep tree would exhaust the stack. */
    private static void checkLimits(ConfigFile origin, String text, Iterable<Event> events) {
        int[] codePoints = text.codePoints().toArray();
        int depth = 0;
        int aliases = 0;
        int documents = 0;
        for (Event event : events) {
            switch (event.getEventId()) {
                case MappingStart, SequenceStart -> depth++;
                case MappingEnd, SequenceEnd -> depth--;
                case Alias -> aliases++;
                case DocumentStart -> documents++;
                case Scalar -> checkScalar(origin, codePoints, (ScalarEvent) event);
                default -> {}
            }
            int line = line(event.getStartMark());
            if (depth > MAX_DEPTH) {
                throw origin.error(
                        line, "The file nests more than 20 levels deep.", "Check its brackets and indentation.");
            }
            if (aliases > MAX_ALIASES) {
                throw origin.error(line, "The file has more than 200 aliases.", "Move shared settings to `defaults`.");
            }
            if (documents > 1) {
                throw origin.error(line, "A second YAML document starts here.", "Remove the `---`, or use two files.");
            }
        }
    }

    private static void checkScalar(ConfigFile origin, int[] codePoints, ScalarEvent scalar) {
        int line = line(scalar.getStartMark());
        if (scalar.getTag().filter(tag -> !tag.endsWith(":str")).isPresent()) {
            throw origin.error(line, "YAML takes a value that starts with ! for a tag.", QUOTE_REMEDY);
        }
        // YAML would keep them as part of the value, and an exclusion in `defaults` would then match nothing.
        if (scalar.isPlain() && CURLY_QUOTE.matcher(scalar.getValue()).lookingAt()) {
            throw origin.error(
                    line,
                    "A value starts with a curly quote, as Word and Outlook type them.",
                    "Type straight quotes. If the curly one is part of a name, put straight ones around it.");
        }
        if (scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED) {
            int start = scalar.getStartMark().orElseThrow().getIndex();
            String typed = new String(
                    codePoints, start, scalar.getEndMark().orElseThrow().getIndex() - start);
            if (PATH_ESCAPE.matcher(typed.replace("\\\\", "/")).find()) {
                throw origin.error(line, BACKSLASH, BACKSLASH_REMEDY);
            }
        }
    }

    private static SyncException syntaxError(ConfigFile origin, String text, MarkedYamlEngineException failure) {
        String said = failure.getContext() + " " + failure.getProblem();
        int line = line(failure.getProblemMark());
        int opened = line(failure.getContextMark().or(failure::getProblemMark));
        List<String> near = text.lines().limit(line).skip(Math.max(0, line - 2)).toList();
        String typed = near.isEmpty() ? "" : near.get(near.size() - 1);
        if (said.contains("escape")) {
            return origin.error(line, BACKSLASH, BACKSLASH_REMEDY);
        } else if (typed.startsWith("```")) {
            return origin.error(line, "This line is a Markdown fence, copied with the example.", "Remove it.");
        } else if (near.stream().anyMatch(one -> one.contains("\u00a0"))) {
            return origin.error(
                    line,
                    "This line, or the one before it, holds a no-break space, as text copied from a web page may.",
                    "Type its spaces again.");
        } else if (typed.matches(" *\t.*")) {
            return origin.error(line, "This line is indented with a tab.", "Indent with spaces.");
        } else if (said.contains("quoted scalar")) {
            return origin.error(opened, "A quote is opened here and not closed.", "Close it.");
        } else if (said.contains("flow")) {
            return origin.error(
                    opened,
                    "The [ or { that opens here is not closed, or what it holds is not valid.",
                    "Close it, and put single quotes around any entry with ${NAME}, a comma or a colon.");
        } else if (said.contains("simple key")) {
            return origin.error(opened, "This line is not `key: value`.", "Put a colon and a space after the key.");
        } else if (said.contains("alias") || said.contains("cannot start any token")) {
            return origin.error(
                    line, "A value starts with a character that YAML reserves, such as * @ or %.", QUOTE_REMEDY);
        }
        return origin.error(
                line,
                "This line, or the one before it, is not valid YAML.",
                "Line it up with its neighbours, leave a space after each key's colon, "
                        + "and put single quotes around a value that holds `: `.");
    }
}
