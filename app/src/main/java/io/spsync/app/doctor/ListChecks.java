package io.spsync.app.doctor;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Item;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Page;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.core.source.Value;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one page of a list, and judges its lookups and dates. */
record ListChecks(
        SourceList list, @Nullable ZoneId zone, List<SourceColumn> copied, Source source, Consumer<Finding> report) {
    /** SharePoint applies a zone's present rules to older dates, so those prove nothing. */
    private static final Instant PRESENT_RULES = Instant.parse("2020-01-01T00:00:00Z");

    /** @param wholeSite whether the sign-in is known to reach the whole site */
    void run(boolean wholeSite) {
        // Read as instants, date-only values show the site's midnight.
        List<SourceColumn> dates = copied.stream()
                .filter(column -> column.type().kind() == ColumnKind.DATE && column.formula() == null)
                .map(column -> column.withType(ColumnType.single(ColumnKind.DATE_TIME)))
                .toList();
        Set<String> warnings = new LinkedHashSet<>();
        Page page = firstPage(dates, warnings);
        String name = "'" + list.title() + "'";
        if (page.items().isEmpty() && page.last() && !wholeSite) {
            report.accept(Finding.advice(
                    name + " shows no items, which is also how a missing grant can look.",
                    "If the list has items, ask the admin to check its grant."));
        } else {
            report.accept(Finding.ok("Read the columns" + (warnings.isEmpty() ? ", items and changes" : " and items")
                    + " of " + name + "."));
        }
        warnings.forEach(warning -> report.accept(Finding.advice(name + ": " + warning)));
        checkLookups(name);
        if (!dates.isEmpty()) {
            checkZone(name, page.items());
        }
    }

    private Page firstPage(List<SourceColumn> dates, Set<String> warnings) {
        // As a library, its first page would cost a listing of the whole drive.
        SourceList plain = new SourceList(
                list.site(),
                list.id(),
                list.name(),
                list.title(),
                list.description(),
                list.path(),
                list.template(),
                false,
                list.ordinary());
        try (ListReader reader = source.open(new ReadPlan(plain, dates, dates, null, person -> true), warnings::add)) {
            try {
                return reader.read(null);
            } catch (SyncException failure) {
                failure.rethrowUnless(ErrorCode.CURSOR_EXPIRED);
                // The reader has chosen another route, as it would in a run.
                return reader.read(null);
            }
        }
    }

    private void checkLookups(String name) {
        copied.stream()
                .flatMap(column -> Stream.ofNullable(column.lookup()))
                .map(SourceColumn.LookupTarget::listId)
                .distinct()
                .forEach(id -> report.accept(readable(id)
                        .map(target -> Finding.ok("Reached '" + target.title() + "', which " + name + " looks up."))
                        .orElseGet(() -> Finding.advice(
                                name + " looks up the list " + id + ", which cannot be read, so keeping the lookup's"
                                        + " text current takes more quota.",
                                "Ask the admin to grant that list too."))));
    }

    private Optional<SourceList> readable(UUID id) {
        try {
            return source.list(list.site(), id.toString());
        } catch (SyncException failure) {
            if (failure.code() == ErrorCode.ACCESS_DENIED) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private void checkZone(String name, List<Item> items) {
        String remedy =
                "Set the site's time_zone to the one in its Regional settings, as in `time_zone: Europe/Berlin`.";
        if (zone == null) {
            report.accept(Finding.advice(
                    name
                            + " has date-only columns and its site has no time_zone, so each day rests on the site's settings or its other dates, and one in doubt is null.",
                    remedy));
            return;
        }
        List<Instant> midnights = items.stream()
                .flatMap(item -> item.values().stream())
                .filter(Value.Moment.class::isInstance)
                .map(Value.Moment.class::cast)
                .map(Value.Moment::instant)
                .filter(instant -> instant.isAfter(PRESENT_RULES))
                .toList();
        long fitting = midnights.stream()
                .filter(instant -> LocalTime.ofInstant(instant, zone).equals(LocalTime.MIDNIGHT))
                .count();
        // Programs write date-only values at any hour, so a few misfits say nothing of the zone.
        if (fitting * 2 < midnights.size()) {
            report.accept(Finding.advice(
                    "Most dates of " + name + " are not midnight in " + zone
                            + ", so the zone may be wrong and days off by one.",
                    remedy));
        } else if (fitting > 0) {
            report.accept(Finding.ok("The dates of " + name + " fit the time zone " + zone + "."));
        }
    }
}
