package io.spsync.engine.schema;

import io.spsync.core.SyncException;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plans the columns of {@code local_times} and {@code plain_text}. Each is a last part of the column that it is made
 * from, so it is frozen and erased with that. It stays current once it is there, as a report may read it.
 */
final class ReportColumns {
    final List<String> changes = new ArrayList<>();

    /** Null while the list has no local times. */
    final @Nullable ZoneId zone;

    /** @param entries the next mapping's columns, which gain their names here */
    ReportColumns(
            SelectedList selected,
            Mapping before,
            List<MappedColumn> entries,
            List<SourceColumn> wanted,
            ColumnFilter filter,
            ColumnNames names,
            @Nullable SharedNames shared,
            Source source) {
        for (int i = 0; i < entries.size(); i++) {
            MappedColumn entry = entries.get(i);
            if (entry.status() != MappedColumn.Status.COPIED || entry.hasReportColumn()) {
                continue;
            }
            Optional<String> name = shared != null
                    ? shared.find(entry.sourceName(), entry.type()).flatMap(MappedColumn::reportColumn)
                    : wanted.stream()
                            .filter(column -> column.id().equals(entry.id()) && isWanted(selected, filter, column))
                            .findFirst()
                            .map(column -> names.reportColumn(entry));
            if (name.isPresent()) {
                entries.set(i, entry.withReportColumn(name.get()));
                if (i < before.columns().size()) {
                    changes.add("Add " + name.get() + " for " + entry.sourceName() + ".");
                }
            }
        }
        boolean local = Boolean.TRUE.equals(selected.settings().localTimes())
                || before.localZone() != null
                || entries.stream()
                        .anyMatch(
                                entry -> entry.hasReportColumn() && entry.type().kind() == ColumnKind.DATE_TIME);
        zone = local ? zoneOf(selected, before, source) : null;
        if (zone != null
                && !zone.equals(before.localZone())
                && !before.columns().isEmpty()) {
            changes.add("Read every item again, for its local times in " + zone.getId() + ".");
        }
    }

    /** A masked column gets none, since two views of one value tell more than the mask allows. */
    static boolean isWanted(SelectedList selected, ColumnFilter filter, SourceColumn column) {
        Boolean setting = column.type().equals(ColumnType.single(ColumnKind.DATE_TIME))
                ? selected.settings().localTimes()
                : column.richText() ? selected.settings().plainText() : null;
        return Boolean.TRUE.equals(setting) && filter.masks().of(column.name()).isEmpty();
    }

    private static ZoneId zoneOf(SelectedList selected, Mapping before, Source source) {
        return Optional.ofNullable(selected.zone())
                .or(() -> source.timeZone(selected.list().site(), before.localZone()))
                .orElseThrow(() -> SyncException.config(
                        "The local times of " + selected.subject()
                                + " need the site's time zone, and SharePoint does not tell it exactly.",
                        "Set time_zone for this site, such as Europe/Berlin or America/New_York."));
    }
}
