package io.spsync.lance;

import io.spsync.core.EntraTokens;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Embedding;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.lancedb.LanceDbFactory;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.lance.Dataset;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.ScanOptions;

/** A folder that is not there yet, read through Lance's library with none of the store's own decoding. */
final class LanceFixture implements StoreFixture {
    private static final String PLATFORM = System.getProperty("os.name") + " on " + System.getProperty("os.arch");

    private final Path folder;
    private final List<Destination> opened = new CopyOnWriteArrayList<>();

    LanceFixture(Path scratch) {
        Assumptions.assumeFalse(PLATFORM.startsWith("Windows") || PLATFORM.equals("Mac OS X on x86_64"), PLATFORM);
        folder = scratch.resolve("my data 100%");
    }

    static Destination open(Path folder, boolean readOnly, Timekeeper time) {
        return new LanceDbFactory(PLATFORM, LanceStores::new)
                .open(new DestinationSettings(
                        Map.of("connection", folder.toString()), Path.of(""), readOnly, EntraTokens.NONE, time));
    }

    @Override
    public Destination open() {
        return open(Timekeeper.SYSTEM);
    }

    @Override
    public Destination open(Timekeeper time) {
        return keep(open(folder, false, time));
    }

    @Override
    public Destination openReadOnly() {
        return keep(open(folder, true, Timekeeper.SYSTEM));
    }

    @Override
    public Set<String> tables() {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> name.endsWith(".lance"))
                .map(name -> name.replace(".lance", ""))
                .collect(Collectors.toSet());
    }

    @Override
    public List<String> columns(String table) {
        return with(table, Dataset::getSchema).getFields().stream()
                .map(Field::getName)
                .toList();
    }

    @Override
    public List<StoredRow> rows(String table) {
        List<StoredRow> rows = rows(table, "true");
        shape(table).key().stream()
                .map(LanceFixture::by)
                .reduce(Comparator::thenComparing)
                .ifPresent(rows::sort);
        return rows;
    }

    @Override
    public void dropTable(String table) {
        try (Stream<Path> files = Files.walk(path(table))) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
    }

    @Override
    public void dropColumn(String table, String column) {
        try (OpenTable open = new OpenTable(path(table), new KeyRanges())) {
            open.dataset().dropColumns(List.of(column));
        }
    }

    @Override
    public void emptyTable(String table) {
        deleteWhere(table, "true");
    }

    /** This version of the Java library has no UPDATE. */
    @Override
    public void setCell(String table, StoredRow where, String column, @Nullable Object value) {
        List<StoredRow> old = rows(table).stream()
                .filter(row -> where.columns().stream().allMatch(key -> Objects.equals(row.get(key), where.get(key))))
                .toList();
        deleteRow(table, where);
        old.forEach(row -> insertRow(table, row.with(column, value)));
    }

    @Override
    public void deleteRow(String table, StoredRow where) {
        deleteWhere(
                table,
                where.columns().stream()
                        .map(column -> "`" + column + "` = "
                                + (where.get(column) instanceof Long n ? n : "'" + where.get(column) + "'"))
                        .collect(Collectors.joining(" AND ")));
    }

    @Override
    public void insertRow(String table, StoredRow row) {
        Table shape = shape(table);
        Object[] values = shape.columnNames().stream()
                .map(column -> row.columns().contains(column) ? row.get(column) : null)
                .toArray();
        unchecked(() -> {
            try (OpenTable open = new OpenTable(path(table), new KeyRanges())) {
                open.put(shape, List.of(Row.of(values)));
            }
            return table;
        });
    }

    @Override
    public void createForeignTable(String table) {
        Schema schema = new Schema(List.of(
                Field.nullable("id", new ArrowType.Int(64, true)), Field.nullable("note", new ArrowType.Utf8())));
        Dataset.write()
                .allocator(OpenTable.MEMORY)
                .uri(path(table).toString())
                .schema(schema)
                .execute()
                .close();
        insertRow(table, StoredRow.of("id", 1L).with("note", "mine"));
    }

    @Override
    public void close() {
        opened.forEach(Destination::close);
    }

    List<StoredRow> rows(String table, String filter) {
        return with(table, dataset -> unchecked(() -> read(dataset, filter)));
    }

    Path folder() {
        return folder;
    }

    Path path(String table) {
        return folder.resolve(table + ".lance");
    }

    <T> T with(String table, Function<Dataset, T> use) {
        try (OpenTable open = new OpenTable(path(table), new KeyRanges())) {
            return use.apply(open.dataset());
        }
    }

    private Table shape(String table) {
        return ArrowFields.table(table, with(table, Dataset::getSchema));
    }

    private void deleteWhere(String table, String condition) {
        try (OpenTable open = new OpenTable(path(table), new KeyRanges())) {
            open.dataset().delete(condition);
        }
    }

    private Destination keep(Destination destination) {
        opened.add(destination);
        return destination;
    }

    private static Comparator<StoredRow> by(Column key) {
        return key.type() == DataType.INTEGER
                ? Comparator.comparingLong(row -> row.id(key.name()))
                : Comparator.comparing(row -> String.valueOf(row.get(key.name())));
    }

    private static List<StoredRow> read(Dataset dataset, String filter) throws Exception {
        List<StoredRow> rows = new ArrayList<>();
        Schema schema = dataset.getSchema();
        try (LanceScanner scanner =
                        dataset.newScan(new ScanOptions.Builder().filter(filter).build());
                ArrowReader batches = scanner.scanBatches()) {
            while (batches.loadNextBatch()) {
                VectorSchemaRoot batch = batches.getVectorSchemaRoot();
                for (int row = 0; row < batch.getRowCount(); row++) {
                    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
                    for (FieldVector vector : batch.getFieldVectors()) {
                        Object cell = vector.getObject(row);
                        cells.put(
                                vector.getName(),
                                cell == null ? null : value(schema.findField(vector.getName()), cell));
                    }
                    rows.add(new StoredRow(cells));
                }
            }
        }
        return rows;
    }

    private static Object value(Field field, Object cell) {
        return switch (field.getType().getTypeID()) {
            case Utf8 ->
                field.getMetadata().containsKey("spsync.guid") ? UUID.fromString(cell.toString()) : cell.toString();
            case Date -> LocalDate.ofEpochDay((Integer) cell);
            case Timestamp -> Instant.EPOCH.plus((Long) cell, ChronoUnit.MICROS);
            case List -> ((List<?>) cell).stream().map(Object::toString).toList();
            case FixedSizeList -> {
                List<?> items = (List<?>) cell;
                float[] numbers = new float[items.size()];
                for (int i = 0; i < numbers.length; i++) {
                    numbers[i] = (Float) items.get(i);
                }
                yield Embedding.of(numbers);
            }
            default -> cell;
        };
    }

    private static <T> T unchecked(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception failure) {
            throw new AssertionError(failure);
        }
    }
}
