package io.spsync.sandbox;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Streams a value in the shape that Graph gives its column's type. */
final class ValueWriter {
    private final Site site;
    private final Switches switches;

    ValueWriter(SpList list) {
        site = list.site();
        switches = list.switches;
    }

    /** What selecting a single lookup or person by its plain name gives. */
    static Optional<String> lookupText(Column column, Value value) {
        if (value instanceof Value.Lookups lookups) {
            return innerText(column, lookups.ids().get(0));
        }
        return value instanceof Value.People people
                ? Optional.of(people.people().get(0).name())
                : Optional.empty();
    }

    /** The shown value in SharePoint's inner form: a number is padded, and a formula's result names its type. */
    private static Optional<String> innerText(Column lookup, int id) {
        ColumnSpec.Target target = requireNonNull(lookup.spec().target());
        boolean calculated =
                target.definition().map(shown -> shown.spec().formula()).isPresent();
        return target.value(id).flatMap(value -> {
            if (value instanceof Value.Numeric numeric) {
                return Optional.of((calculated ? "float;#" : "") + CalculatedText.raw(numeric.number()));
            } else if (value instanceof Value.Day day) {
                return Optional.of(
                        (calculated ? "datetime;#" : "") + new ValueWriter(target.list()).instantOf(day.date()));
            } else if (value instanceof Value.FormulaError) {
                return Optional.of("error;#256");
            }
            String prefix = value instanceof Value.Moment
                    ? "datetime;#"
                    : value instanceof Value.YesNo ? "boolean;#" : "string;#";
            return target.text(id).map(text -> (calculated ? prefix : "") + text);
        });
    }

    void write(JsonGenerator out, Column column, Value value) throws IOException {
        ColumnSpec.Formula formula = column.spec().formula();
        Optional<String> asText =
                formula == null ? Optional.empty() : CalculatedText.of(switches, formula.result(), value);
        if (asText.isPresent()) {
            out.writeString(asText.get());
        } else if (value instanceof Value.Text text) {
            out.writeString(text.text());
        } else if (value instanceof Value.Numeric numeric) {
            out.writeNumber(numeric.number());
        } else if (value instanceof Value.YesNo yesNo) {
            out.writeBoolean(yesNo.yes());
        } else if (value instanceof Value.Day day) {
            out.writeString(instantOf(day.date()).toString());
        } else if (value instanceof Value.Moment moment) {
            out.writeString(moment.instant().toString());
        } else if (value instanceof Value.Choices choices) {
            out.writeArray(
                    choices.choices().toArray(String[]::new),
                    0,
                    choices.choices().size());
        } else if (value instanceof Value.Lookups lookups) {
            writeLookups(out, column, lookups.ids());
        } else if (value instanceof Value.People people) {
            writePeople(out, column, people.people());
        } else if (value instanceof Value.Terms terms) {
            writeTerms(out, column, terms.terms());
        } else {
            writeStructured(out, value);
        }
    }

    private Instant instantOf(LocalDate date) {
        return switch (switches.get(Switch.DateOnly.class)) {
            case SITE_MIDNIGHT -> date.atStartOfDay(site.zone()).toInstant();
            case NOON_UTC -> date.atTime(12, 0).toInstant(ZoneOffset.UTC);
        };
    }

    private static void writeStructured(JsonGenerator out, Value value) throws IOException {
        if (value instanceof Value.Link link) {
            out.writeTree(
                    WireJson.object().put("Description", link.description()).put("Url", link.url()));
        } else if (value instanceof Value.Image image) {
            out.writeString(image.json());
        } else if (value instanceof Value.Point point) {
            out.writeTree(WireJson.object().put("latitude", point.latitude()).put("longitude", point.longitude()));
        } else if (value instanceof Value.Place place) {
            out.writeRawValue(place.json());
        } else if (value instanceof Value.FormulaError error) {
            out.writeTree(WireJson.object().put("ErrorMessage", error.code()));
        } else {
            out.writeRawValue(((Value.Raw) value).json());
        }
    }

    private static void writeLookups(JsonGenerator out, Column column, List<Integer> ids) throws IOException {
        if (!column.type().isMultiple()) {
            out.writeString(ids.get(0).toString());
            return;
        }
        out.writeStartArray();
        for (int id : ids) {
            out.writeStartObject();
            out.writeNumberField("LookupId", id);
            out.writeStringField("LookupValue", innerText(column, id).orElse(""));
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    private void writePeople(JsonGenerator out, Column column, List<Principal> people) throws IOException {
        if (!column.type().isMultiple()) {
            out.writeString(Integer.toString(site.lookupId(people.get(0))));
            return;
        }
        out.writeStartArray();
        for (Principal person : people) {
            out.writeStartObject();
            out.writeNumberField("LookupId", site.lookupId(person));
            out.writeStringField("LookupValue", person.name());
            out.writeStringField("Email", person.email().orElse(""));
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    private void writeTerms(JsonGenerator out, Column column, List<Value.Term> terms) throws IOException {
        boolean multiple = column.type().isMultiple();
        if (multiple) {
            out.writeStartArray();
        }
        for (Value.Term term : terms) {
            int wssId = TermStore.wssId(term);
            out.writeStartObject();
            out.writeStringField(
                    "Label",
                    !multiple && switches.is(Switch.TermLabels.WSS_ID) ? Integer.toString(wssId) : term.label());
            out.writeStringField("TermGuid", term.id().toString());
            out.writeNumberField("WssId", wssId);
            out.writeEndObject();
        }
        if (multiple) {
            out.writeEndArray();
        }
    }
}
