package io.spsync.simulation;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.core.destination.Write;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Mistakes that a sync engine could make, each as a change to what it sends or to the config that it reads. */
enum PlantedBug implements Bug {
    CURSOR_SAVED_BEFORE_THE_ROWS(70, "the live ids|, not ") {
        @Override
        public void commit(Batch batch, Consumer<Batch> destination) {
            destination.accept(new Batch(List.of(), batch.state()));
            destination.accept(new Batch(batch.writes(), List.of()));
        }
    },
    DELETE_DROPPED(2, "the live ids") {
        @Override
        Stream<Write> instead(Write write) {
            return marksDeleted(write) ? Stream.empty() : Stream.of(write);
        }
    },
    SOFT_DELETE_MADE_HARD(2, "vanished") {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(
                    marksDeleted(write)
                            ? Write.delete(
                                    write.table(),
                                    write.rows().stream()
                                            .map(row -> row.prefix(1))
                                            .toList())
                            : write);
        }
    },
    STALE_CHILD_ROWS(15, "__field\\w+ (of \\d+|has an orphan)") {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(write.table().name().contains("__") ? Write.upsert(write.table(), write.rows()) : write);
        }
    },
    ISSUES_NEVER_CLEARED(2, "issue") {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(
                    write.table().name().equals(Copy.ISSUES) ? Write.upsert(write.table(), write.rows()) : write);
        }
    },
    LOOKUP_TEXT_LEFT_STALE(26, "_value") {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(write)
                    .filter(each -> each.kind() != Write.Kind.PATCH
                            || each.table().columnNames().stream().noneMatch(name -> name.endsWith("_value")));
        }
    },
    RETIRED_COLUMN_BLANKED_BY_AN_UPDATE(4, "went from") {
        @Override
        Stream<Write> instead(Write write) {
            List<Row> keys = write.rows().stream()
                    .map(row -> row.prefix(write.table().keySize()))
                    .toList();
            return Stream.of(
                    write.kind() == Write.Kind.UPSERT ? Write.replace(write.table(), keys, write.rows()) : write);
        }
    },
    PATTERNS_IGNORED(6, "a run wrote the excluded", Theme.EXCLUSIONS) {
        @Override
        public Replication misread(Replication config) {
            return withDefaults(config, word -> !word.contains("*"), List.of());
        }
    },
    MISTYPED_WORD_IGNORED(48, "a run wrote the excluded|did not stop the run", Theme.EXCLUSIONS) {
        @Override
        public Replication misread(Replication config) {
            return withDefaults(config, word -> !word.startsWith("Feild"), List.of());
        }
    },
    FORMULA_OVER_AN_EXCLUDED_COLUMN_COPIED(11, "a run wrote the excluded mark\\(\\w+\\.Label\\.", Theme.EXCLUSIONS) {
        @Override
        public Replication misread(Replication config) {
            return withDefaults(config, word -> true, List.of(World.LABEL));
        }
    },
    LOOKUP_TEXT_NOT_ERASED(78, "the excluded .*_value of", Theme.EXCLUSIONS) {
        @Override
        Stream<Write> instead(Write write) {
            List<String> columns = write.table().columnNames();
            return Stream.of(write)
                    .filter(each ->
                            !blanks(each) || !columns.get(columns.size() - 1).endsWith("_value"));
        }
    },
    HISTORY_NOT_ERASED(24, "the excluded .*__history\\.", Theme.HISTORY) {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(write).filter(each -> !blanks(each) || !isFor(each, "__history"));
        }
    },
    EXCLUDED_AUTHORS_KEPT(4, " in sp_users", Theme.EXCLUSIONS) {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(write).filter(each -> each.kind() != Write.Kind.REPLACE || !isFor(each, Copy.USERS));
        }
    },
    ROWS_QUOTED_IN_THE_STATE(4, " in sp_sync_state", Theme.EXCLUSIONS) {
        @Override
        public void commit(Batch batch, Consumer<Batch> destination) {
            String rows = batch.writes().stream().map(Write::rows).toList().toString();
            StateChange quote = new StateChange("quote/" + UUID.randomUUID(), StateChange.ABSENT, rows);
            destination.accept(new Batch(
                    batch.writes(),
                    Stream.concat(batch.state().stream(), Stream.of(quote)).toList()));
        }
    },
    EXCLUDED_CHOICES_LEFT_IN_A_COMMENT(17, "in a comment on", Theme.EXCLUSIONS) {
        @Override
        public void comment(String table, Map<String, String> comments, Consumer<Map<String, String>> destination) {
            Map<String, String> withChoices = new TreeMap<>(comments);
            withChoices.values().removeIf(comment -> Marker.in(comment).isEmpty());
            destination.accept(withChoices);
        }
    },
    RESET_LEAVES_CHILD_TABLES(57, "the reset left", Theme.RESETS) {
        @Override
        public void drop(String table, Consumer<String> destination) {
            if (!table.contains("__field")) {
                destination.accept(table);
            }
        }
    },
    DELETED_FILE_LEFT_AT_THE_OLD_ADDRESS(5, "is the old address", Theme.MOVES) {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(write)
                    .filter(each -> each.kind() != Write.Kind.PATCH
                            || !each.table().columnNames().contains("file_url"));
        }
    },
    VIEW_SHOWS_FROZEN_VALUES(18, "v_\\w+\\.field\\w+ of \\d+ is", Theme.VIEWS) {
        @Override
        public void show(View view, Consumer<View> destination) {
            destination.accept(new View(
                    view.name(),
                    view.table(),
                    view.nullColumn(),
                    view.joins(),
                    view.origins().entrySet().stream()
                            .filter(column -> column.getKey().equals("sp_item_url"))
                            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
        }
    },
    VIEW_OF_A_REMOVED_LIST_LEFT_FULL(6, "no longer copied", Theme.VIEWS) {
        @Override
        public void show(View view, Consumer<View> destination) {
            destination.accept(new View(view.name(), view.table(), "sp_deleted_at", view.joins(), view.origins()));
        }
    },
    LOG_ENTRY_WITHOUT_ITS_TIME(3, "__field\\w+\\.added_at") {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(without(write, "added_at"));
        }
    },
    SUPERSEDED_VERSION_LEFT_OPEN(2, "__history\\.sp_valid_to", Theme.HISTORY) {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(isFor(write, "__history") ? without(write, "sp_valid_to") : write);
        }
    },
    HISTORY_DELETED_WITH_ITS_ITEM(2, "the history of deleted", Theme.HISTORY) {
        @Override
        Stream<Write> instead(Write write) {
            Table history = new Table(
                    write.table().name() + "__history",
                    List.of(Column.required(Copy.ID, DataType.INTEGER), Column.required("ordinal", DataType.INTEGER)),
                    2);
            return marksDeleted(write)
                    ? Stream.of(
                            write,
                            Write.delete(
                                    history,
                                    write.rows().stream()
                                            .map(row -> row.prefix(1))
                                            .toList()))
                    : Stream.of(write);
        }
    },
    FORMER_READERS_KEPT(3, "the readers of", Theme.PERMISSIONS) {
        @Override
        Stream<Write> instead(Write write) {
            return Stream.of(isFor(write, "__permissions") ? Write.upsert(write.table(), write.rows()) : write);
        }
    },
    EDITED_ITEM_LEFT_OPEN_UNTIL_ITS_READERS_ARE_READ(166, "are open to", Theme.PERMISSIONS) {
        @Override
        public void commit(Batch batch, Consumer<Batch> destination) {
            List<Row> edited = batch.writes().stream()
                    .filter(write -> write.kind() == Write.Kind.UPSERT
                            && write.table().columnNames().contains("sp_etag"))
                    .flatMap(write -> write.rows().stream())
                    .map(row -> row.prefix(1))
                    .toList();
            destination.accept(new Batch(
                    batch.writes().stream()
                            .map(write -> isFor(write, "__permissions")
                                            && write.rows().isEmpty()
                                    ? Write.delete(
                                            write.table(),
                                            write.prefixes().stream()
                                                    .filter(key -> !edited.contains(key))
                                                    .toList())
                                    : write)
                            .toList(),
                    batch.state()));
        }
    };

    final long seed;
    final String symptom;

    /** What a scenario must be about for the bug to show. */
    final @Nullable Theme theme;

    PlantedBug(long seed, String symptom) {
        this(seed, symptom, null);
    }

    PlantedBug(long seed, String symptom, @Nullable Theme theme) {
        this.seed = seed;
        this.symptom = symptom;
        this.theme = theme;
    }

    Stream<Write> instead(Write write) {
        return Stream.of(write);
    }

    @Override
    public void commit(Batch batch, Consumer<Batch> destination) {
        destination.accept(
                new Batch(batch.writes().stream().flatMap(this::instead).toList(), batch.state()));
    }

    private static Replication withDefaults(Replication config, Predicate<String> heeded, List<String> alsoAdded) {
        ListSettings own = config.defaults();
        ListSettings defaults = own.toBuilder()
                .excludeColumns(own.excludeColumns().stream().filter(heeded).toList())
                .addColumns(Stream.concat(own.addColumns().stream(), alsoAdded.stream())
                        .toList())
                .build();
        return new Replication(config.name(), config.sites(), defaults, config.deletes(), config.reportingViews());
    }

    private static boolean blanks(Write write) {
        return write.kind() == Write.Kind.PATCH
                && write.rows().stream().allMatch(row -> row.get(row.size() - 1) == null);
    }

    private static boolean isFor(Write write, String suffix) {
        return write.table().name().endsWith(suffix);
    }

    /** The same write, with null in the column. */
    private static Write without(Write write, String column) {
        List<String> columns = write.table().columnNames();
        List<Row> rows = write.rows().stream()
                .map(row -> Row.of(IntStream.range(0, row.size())
                        .mapToObj(i -> columns.get(i).equals(column) ? null : row.get(i))
                        .toArray()))
                .toList();
        return new Write(write.kind(), write.table(), write.prefixes(), rows);
    }

    private static boolean marksDeleted(Write write) {
        return write.kind() == Write.Kind.PATCH && write.table().columnNames().contains("sp_deleted_at");
    }
}
