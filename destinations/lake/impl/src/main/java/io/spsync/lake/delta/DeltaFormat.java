package io.spsync.lake.delta;

import io.spsync.core.destination.Table;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.Occupied;
import io.spsync.lake.table.TableFolder;
import io.spsync.lake.table.TableFormat;
import io.spsync.lake.table.TableVersion;
import java.text.DecimalFormatSymbols;
import java.time.Clock;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Delta tables, each in the folder of its name, at reader version 1 and writer version 2. */
public final class DeltaFormat implements TableFormat {
    static final String DATA_FILE = "part-" + TableFolder.UUID + "\\.snappy\\.parquet";

    /** Every version of the log counts, whoever committed it, or the table would not be gone. */
    private static final Pattern OWN_FILES = Pattern.compile(DATA_FILE
            + "|_delta_log/\\.?(?:_last_checkpoint|\\d{20}\\.(?:json|crc|checkpoint[0-9a-f.-]*\\.(?:parquet|json)"
            + "|\\d{20}\\.compacted\\.json))(?:\\.crc)?");

    private final Storage storage;
    private final Clock clock;
    private final Map<String, DeltaLog> logs = new ConcurrentHashMap<>();

    /** @param clock by which versions run out */
    public DeltaFormat(Storage storage, Clock clock) {
        this.storage = storage;
        this.clock = clock;
        useAsciiDigits();
    }

    /** Kernel numbers its files in the default locale's digits, which in Arabic, for one, are not the protocol's. */
    private static void useAsciiDigits() {
        Locale locale = Locale.getDefault(Locale.Category.FORMAT);
        if (DecimalFormatSymbols.getInstance(locale).getZeroDigit() != '0') {
            Locale.setDefault(
                    Locale.Category.FORMAT,
                    new Locale.Builder()
                            .setLocale(locale)
                            .setUnicodeLocaleKeyword("nu", "latn")
                            .build());
        }
    }

    @Override
    public Optional<TableVersion> load(String table) {
        return Occupied.unless(log(table)::latest, folder(table));
    }

    @Override
    public void create(Table table) {
        log(table.name()).create(table);
    }

    /** The log goes last and from its start, so that a stop on the way never brings back an earlier version. */
    @Override
    public void drop(String table) {
        logs.remove(table);
        TableFolder folder = folder(table);
        if (folder.hasOwnFiles()) {
            folder.keepUsable();
            folder.clear(Comparator.comparing(path -> path.startsWith(table + DeltaLog.FOLDER)));
        }
    }

    private TableFolder folder(String table) {
        return new TableFolder(storage, table, OWN_FILES);
    }

    private DeltaLog log(String table) {
        return logs.computeIfAbsent(table, unused -> new DeltaLog(storage, table, clock));
    }
}
