package io.spsync.app.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.spsync.app.health.StatusReport;
import io.spsync.core.SyncException;
import io.spsync.core.source.Usage;
import io.spsync.engine.Discovery;
import io.spsync.engine.DriftReport;
import io.spsync.engine.Event;
import io.spsync.engine.Frozen;
import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import io.spsync.engine.RunReport;
import io.spsync.engine.VerifyReport;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Results for programs: one object on one line, in ASCII, so that it survives any shell's encoding. */
public final class JsonReports {
    private final JsonGenerator json;

    private JsonReports(JsonGenerator json) {
        this.json = json;
    }

    private interface Fields<T> {
        void write(T value) throws IOException;
    }

    public static String run(RunReport report) {
        return document(out -> {
            out.objects("lists", report.lists(), list -> {
                out.name(list.list());
                out.json.writeNumberField("added", list.added());
                out.json.writeNumberField("changed", list.changed());
                out.json.writeNumberField("deleted", list.deleted());
                out.json.writeStringField("view", list.view());
                out.texts("warnings", list.warnings());
                out.seconds("seconds", list.time());
                out.error(list.failure());
            });
            out.held(report.held());
            out.totals(report.warnings(), report.usage(), report.time());
        });
    }

    public static String changes(Discovery discovery) {
        return document(out -> {
            out.objects("lists", discovery.lists(), list -> {
                out.name(list.list());
                out.texts("changes", list.changes());
                out.texts("warnings", list.warnings());
                out.error(list.failure());
            });
            out.texts("changes", discovery.unreadChanges());
            out.texts("warnings", discovery.warnings());
        });
    }

    public static String verify(VerifyReport report) {
        return document(out -> {
            out.objects("lists", report.lists(), out::check);
            out.totals(report.warnings(), report.usage(), report.time());
        });
    }

    public static String status(StatusReport report) {
        return document(out -> {
            out.objects("lists", report.lists(), list -> {
                out.name(list.list());
                out.json.writeStringField("last_checked", Objects.toString(list.lastChecked(), null));
                out.json.writeStringField("last_changed", Objects.toString(list.lastChanged(), null));
                out.seconds("lag_seconds", list.lag());
                out.json.writeNumberField("rows", list.rows());
                out.json.writeNumberField("open_issues", list.openIssues());
                out.json.writeBooleanField("unfinished", list.unfinished());
                out.json.writeStringField("last_failure", list.lastFailure());
                out.json.writeStringField(
                        "status", list.active() ? report.health().apply(list).status() : "inactive");
                out.frozen(list.frozen());
            });
            out.objects("uncopied", report.uncopied(), list -> {
                out.name(list.list());
                out.json.writeStringField("last_failure", list.failure());
            });
            out.held(report.held());
        });
    }

    public static String events(List<Event> events) {
        return document(out -> out.objects("events", events, event -> {
            out.json.writeStringField("id", event.id().toString());
            out.json.writeStringField("occurred_at", event.at().toString());
            out.json.writeStringField("kind", event.kind().word());
            out.json.writeStringField("site", event.siteUrl());
            out.json.writeStringField("title", event.list());
            out.json.writeStringField("table", event.table());
            out.json.writeStringField("column", event.column());
            out.json.writeObjectField("rows", event.rows());
            out.json.writeStringField("detail", event.detail());
            out.json.writeStringField("os_account", event.by().account());
            out.json.writeStringField("host_name", event.by().host());
            out.json.writeStringField("signed_in_as", event.by().signIn());
        }));
    }

    public static String drift(DriftReport report) {
        return document(out -> {
            out.objects("entries", report.entries(), entry -> {
                out.json.writeStringField("prefix", entry.prefix());
                out.json.writeNumberField("sites", entry.sites());
                out.objects("differences", entry.differences(), out::difference);
            });
            out.objects("failures", report.failures(), failure -> {
                out.name(failure.list());
                out.error(failure.cause());
            });
            out.texts("warnings", report.warnings());
        });
    }

    public static String failure(SyncException failure) {
        return document(out -> out.error(failure));
    }

    private static String document(Fields<JsonReports> fields) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonFactory.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .createGenerator(text)) {
            json.writeStartObject();
            fields.write(new JsonReports(json));
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private void check(VerifyReport.ListCheck list) throws IOException {
        name(list.list());
        json.writeNumberField("compared", list.compared());
        json.writeNumberField("in_flux", list.inFlux());
        json.writeNumberField("repaired", list.repaired());
        json.writeObjectFieldStart("differences");
        for (VerifyReport.Kind kind : VerifyReport.Kind.values()) {
            json.writeNumberField(
                    kind.name().toLowerCase(Locale.ROOT), list.counts().getOrDefault(kind, 0L));
        }
        json.writeEndObject();
        objects("examples", list.examples(), example -> {
            json.writeStringField("kind", example.kind().name().toLowerCase(Locale.ROOT));
            json.writeObjectField("item_id", example.itemId());
            json.writeStringField("detail", example.detail());
        });
        frozen(list.frozen());
        error(list.failure());
    }

    private void difference(DriftReport.Difference difference) throws IOException {
        json.writeStringField("site", difference.siteUrl());
        json.writeStringField("table", difference.table());
        json.writeStringField("list", difference.list());
        json.writeStringField("kind", difference.kind().name().toLowerCase(Locale.ROOT));
        json.writeStringField("column", difference.column().isEmpty() ? null : difference.column());
        texts("found", difference.found());
        texts("usual", difference.usual());
    }

    private void held(List<Held> held) throws IOException {
        objects("held", held, each -> {
            json.writeStringField("kind", each.kind().name().toLowerCase(Locale.ROOT));
            name(each.list());
            json.writeStringField("name", each.name());
            json.writeStringField("message", each.problem());
            json.writeStringField("remedy", each.remedy());
        });
    }

    private void frozen(List<Frozen> frozen) throws IOException {
        objects("frozen", frozen, each -> {
            json.writeStringField("table", each.table());
            json.writeStringField("column", each.column());
            json.writeStringField("replacement", each.replacement());
        });
    }

    private void name(ListName list) throws IOException {
        json.writeStringField("site", list.siteUrl());
        json.writeStringField("title", list.title());
        json.writeStringField("table", list.table());
    }

    private void totals(List<String> warnings, Usage usage, Duration time) throws IOException {
        texts("warnings", warnings);
        json.writeNumberField("requests", usage.requests());
        json.writeNumberField("resource_units", usage.units());
        seconds("throttled_seconds", usage.throttled());
        seconds("seconds", time);
    }

    private void error(@Nullable SyncException failure) throws IOException {
        if (failure == null) {
            json.writeNullField("error");
            return;
        }
        json.writeObjectFieldStart("error");
        json.writeStringField("code", failure.code().name());
        json.writeStringField("problem", failure.problem());
        json.writeStringField("remedy", failure.remedy());
        json.writeEndObject();
    }

    private void seconds(String field, @Nullable Duration time) throws IOException {
        json.writeObjectField(field, time == null ? null : time.toMillis() / 1000.0);
    }

    private void texts(String field, List<String> texts) throws IOException {
        json.writeFieldName(field);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    private <T> void objects(String field, List<T> values, Fields<T> fields) throws IOException {
        json.writeArrayFieldStart(field);
        for (T value : values) {
            json.writeStartObject();
            fields.write(value);
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
