package io.spsync.simulation;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import java.util.List;

/** The rows of the manual's table of types, each with its columns' suffixes or its child table's columns. */
enum ColumnShape {
    TEXT(false, ""),
    NUMBER(false, ""),
    CURRENCY(false, ""),
    YES_NO(false, ""),
    DATE(false, ""),
    DATE_TIME(false, ""),
    LOOKUP(false, "_id", "_value"),
    PERSON(false, "_user_id"),
    LINK(false, "_url", "_description"),
    LOCATION(false, "_json", "_lat", "_lng"),
    TERM(false, "_label", "_term_id"),
    CHOICES(true, "value"),
    LOOKUPS(true, "lookup_id", "lookup_value"),
    PEOPLE(true, "user_id"),
    TERMS(true, "label", "term_id");

    final boolean multiple;

    @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
    private final List<String> parts;

    ColumnShape(boolean multiple, String... parts) {
        this.multiple = multiple;
        this.parts = List.of(parts);
    }

    List<String> parts() {
        return parts;
    }

    /** The shape of one of its values. */
    ColumnShape single() {
        return switch (this) {
            case CHOICES -> TEXT;
            case LOOKUPS -> LOOKUP;
            case PEOPLE -> PERSON;
            case TERMS -> TERM;
            default -> this;
        };
    }

    static ColumnShape of(Column column) {
        ColumnSpec.Formula formula = column.spec().formula();
        return of(formula == null ? column.type() : formula.result());
    }

    static ColumnShape of(ColumnType type) {
        return switch (type) {
            case TEXT, MULTILINE_TEXT, RICH_TEXT, APPEND_ONLY_TEXT, CHOICE, IMAGE, CALCULATED -> TEXT;
            case NUMBER, PERCENT, UNTYPED -> NUMBER;
            case CURRENCY -> CURRENCY;
            case YES_NO -> YES_NO;
            case DATE -> DATE;
            case DATE_TIME -> DATE_TIME;
            case LOOKUP -> LOOKUP;
            case PERSON -> PERSON;
            case HYPERLINK, PICTURE -> LINK;
            case LOCATION, GEOLOCATION -> LOCATION;
            case TERM -> TERM;
            case MULTI_CHOICE -> CHOICES;
            case MULTI_LOOKUP -> LOOKUPS;
            case MULTI_PERSON -> PEOPLE;
            case MULTI_TERM -> TERMS;
        };
    }
}
