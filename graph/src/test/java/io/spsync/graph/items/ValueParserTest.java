package io.spsync.graph.items;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.NumberStyle;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Value;
import io.spsync.graph.http.GraphJson;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each shape that a value is known or feared to come in. */
class ValueParserTest {
    private static final UUID TERM = UUID.fromString("5b1f0c1e-8a55-4c0e-9d11-0c7a3e5f2a10");

    static Stream<Arguments> shapes() {
        Value four = new Value.Lookup(40, "Fabrikam");
        String place = "{'Coordinates':{'Latitude':47.6,'Longitude':-122.3}}";
        return Stream.of(
                Arguments.of(
                        ColumnKind.CURRENCY,
                        "123456789012345.6789",
                        new Value.Money(new BigDecimal("123456789012345.6789"))),
                Arguments.of(ColumnKind.NUMBER, "16777217", new Value.Real(16_777_217)),
                Arguments.of(ColumnKind.NUMBER, "1.5e3", new Value.Real(1500)),
                Arguments.of(ColumnKind.BOOLEAN, "'Yes'", new Value.Flag(true)),
                Arguments.of(ColumnKind.BOOLEAN, "0", new Value.Flag(false)),
                Arguments.of(ColumnKind.SHORT_TEXT, "100", new Value.Text("100")),
                Arguments.of(ColumnKind.LOOKUP, "{'LookupId':40,'LookupValue':'Fabrikam'}", four),
                Arguments.of(ColumnKind.LOOKUP, "[{'LookupId':'40','LookupValue':'Fabrikam'}]", four),
                Arguments.of(ColumnKind.LOOKUP, "40", new Value.Lookup(40, null)),
                Arguments.of(
                        ColumnKind.PERSON,
                        "{'LookupId':14,'LookupValue':'Ana','Email':''}",
                        new Value.PersonRef(14, "Ana", null)),
                Arguments.of(
                        ColumnKind.LINK, "{'url':'https://example.com'}", new Value.Link("https://example.com", null)),
                Arguments.of(ColumnKind.LOCATION, place, new Value.Place(place.replace('\'', '"'), 47.6, -122.3)),
                Arguments.of(
                        ColumnKind.LOCATION,
                        "'{\\'displayName\\':\\'HQ\\'}'",
                        new Value.Place("{\"displayName\":\"HQ\"}", null, null)),
                Arguments.of(
                        ColumnKind.TERM,
                        "'{\\'Label\\':\\'Europe\\',\\'TermGuid\\':\\'" + TERM + "\\'}'",
                        new Value.Term("Europe", TERM)));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void aValueIsTakenInAnyOfItsShapes(ColumnKind kind, String json, Value value) {
        assertThat(decode(ColumnType.single(kind), null, json)).isEqualTo(value);
    }

    @ParameterizedTest
    @EnumSource
    void nullAndEmptyMeanNoValue(ColumnKind kind) {
        for (String blank : List.of("null", "''", "[]", "{}")) {
            assertThat(decode(ColumnType.single(kind), null, blank)).isNull();
            assertThat(decode(new ColumnType(kind, true), null, blank)).isNull();
        }
    }

    @Test
    void manyLookupsMayBeBareIds() {
        assertThat(decode(new ColumnType(ColumnKind.LOOKUP, true), null, "[4,'5']"))
                .isEqualTo(new Value.Many(List.of(new Value.Lookup(4, null), new Value.Lookup(5, null))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"#DIV/0!", "#NAME?", "#WERT!", "#¡VALOR!", "#ДЕЛ/0!", "#N/A", "error;#256"})
    void aFormulasErrorInAnyLanguageIsNoText(String error) {
        assertThat(decode(ColumnType.single(ColumnKind.TEXT), "=A/B", "'" + error + "'"))
                .isEqualTo(new Value.Flawed(null, error, "the formula gives an error"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"#1", "#FF0000", "#hashtag!"})
    void aFormulasTextMayStartWithAHash(String text) {
        assertThat(decode(ColumnType.single(ColumnKind.TEXT), "=A", "'" + text + "'"))
                .isEqualTo(new Value.Text(text));
    }

    private static @Nullable Value decode(ColumnType type, @Nullable String formula, String json) {
        SourceColumn column = new SourceColumn(
                TERM,
                "A",
                "A",
                "",
                type,
                "",
                SourceColumn.Role.DATA,
                false,
                null,
                formula,
                List.of(),
                NumberStyle.PLAIN);
        return ValueParser.decode(column, GraphJson.parse(json.replace('\'', '"')), false);
    }
}
