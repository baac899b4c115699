package io.spsync.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;

/** What a column holds for one item. A blank is no value at all. */
public sealed interface Value {
    /** Text, multi-line text or a single choice. */
    record Text(String text) implements Value {}

    /** A number, percentage, currency amount, rating or integer. */
    record Numeric(BigDecimal number) implements Value {}

    record YesNo(boolean yes) implements Value {}

    /** The day that SharePoint shows. */
    record Day(LocalDate date) implements Value {}

    record Moment(Instant instant) implements Value {}

    record Choices(List<String> choices) implements Value {}

    /** Item ids in the target list; exactly one for a single lookup. */
    record Lookups(List<Integer> ids) implements Value {}

    /** Exactly one for a single person column. */
    record People(List<Principal> people) implements Value {}

    /** Exactly one for a single managed metadata column. */
    record Terms(List<Term> terms) implements Value {}

    record Term(String label, UUID id) {
        public static Term of(String label) {
            return new Term(label, Ids.guid("term " + label));
        }
    }

    /** A hyperlink or picture. */
    record Link(String url, String description) implements Value {}

    /** An image column's value, which Graph sends as JSON inside a string. */
    record Image(String fileName) implements Value {
        public String json() {
            return WireJson.object()
                    .put("fileName", "Reserved_ImageAttachment_" + fileName)
                    .put("originalImageName", fileName)
                    .toString();
        }
    }

    record Point(double latitude, double longitude) implements Value {}

    record Place(String name, String street, String city, String state, String postalCode, String country, Point point)
            implements Value {
        /** The object that Graph sends. */
        public String json() {
            ObjectNode place = WireJson.object();
            place.putObject("address")
                    .put("city", city)
                    .put("countryOrRegion", country)
                    .put("postalCode", postalCode)
                    .put("state", state)
                    .put("street", street);
            place.putObject("coordinates").put("latitude", point.latitude()).put("longitude", point.longitude());
            String uri = "https://places.example/" + Ids.guid(name);
            return place.put("displayName", name)
                    .put("locationUri", uri)
                    .put("uniqueId", uri)
                    .toString();
        }
    }

    /** A formula's failure, such as {@code #DIV/0!}. */
    record FormulaError(String code) implements Value {}

    /** Sent as it is under the column's default key, whatever the column's type. */
    record Raw(String json) implements Value {}
}
