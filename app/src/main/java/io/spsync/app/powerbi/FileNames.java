package io.spsync.app.powerbi;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/** Gives out names for one folder that Windows takes, short enough to keep a project within its limit on paths. */
final class FileNames {
    private static final int MAX_LENGTH = 50;
    private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)\\d");

    private final UniqueNames names = new UniqueNames(List.of());

    /** In ASCII, which every file system and locale can spell. */
    String take(String wanted) {
        String plain = Normalizer.normalize(wanted, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^\\w ()-]+", "_");
        String name = UniqueNames.cut(plain, MAX_LENGTH).strip();
        return names.take(name.isEmpty() || DEVICE.matcher(name).matches() ? name + "_" : name);
    }
}
