package io.spsync.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Person;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.OwedWork.Kind;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pins the JSON of format 2. A key may be added to these texts, but none may change or go. */
class StateFormatTest {
    private static final String LIST = """
            {"siteId": "h,1,2", "siteUrl": "https://h/s", "listId": "l", "name": "Tasks", "title": "To do",
             "listUrl": "https://h/s/l", "selector": "tasks", "tableStem": "s_tasks",
             "origin": {"siteId": "g,1,2", "firstUrl": "https://g/s", "entry": "e", "pasted": "p", "group": "proj"},
             "zone": "UTC", "identity": "app", "hardDeletes": true, "configOrigin": "a.yaml", "configDigest": "c",
             "mapping": {"table": "t", "view": "v", "permissions": "p", "history": "h", "formerHistories": ["h0"],
               "columns": [{"id": "00000000-0000-0000-0000-000000000001", "sourceName": "A", "title": "An A",
                 "type": {"kind": "PERSON", "multiple": true}, "recipe": "r", "stem": "a", "version": 2,
                 "names": ["a_v2"], "status": "RETIRED", "lineage": {"inputs": ["B"], "digest": "d", "returned": true}}],
               "inferred": {"i": {"kind": "DATE", "multiple": false}}, "matched": {"w": ["A"]},
               "displayNames": {"a_id": "a"}, "formerTables": ["t0"], "logs": {"0": "log"},
               "withheld": {"sources": ["S"], "textless": ["T"], "standard": ["U"], "erasing": ["V"]}},
             "position": "token", "midRead": true, "readingAll": false, "lookupCursors": {"x": "y"},
             "evidence": {"doubt": ""}, "guessesChecked": true, "retired": true,
             "owesEvolve": true, "owesReread": true, "owesDailyReread": true, "owesSweep": true, "owesPurge": true,
             "owesPathCheck": true, "owesRelocation": true, "owesExpunge": true,
             "sweepBaseId": 8, "movedFolders": ["/f"], "formerPaths": ["/old"],
             "highestId": 9, "filledTables": ["t"], "trimmedTables": 1, "issuesGeneration": 3, "hasIssues": true,
             "viewColumns": ["a"], "viewDigest": "vd", "columnsDigest": "od", "commentsDigest": "cd", "ownComments": {"t": [-5]},
             "checkedAt": 1700000000001, "changedAt": 2, "reconciledAt": 3, "typesCheckedAt": 4,
             "lookupsCheckedAt": 5, "valuesCheckedAt": 6, "evidenceSharedAt": 7,
             "visibility": {"showedNothing": true, "wholeSite": false, "missing": "OjAAAAEAAAAAAAAAEAAAAAcA",
               "missingSince": 10, "rechecked": true},
             "largeItems": {"byLength": {"16384": "OjAAAAEAAAAAAAAAEAAAAAcA"}},
             "erasures": 2, "retention": {"days": 90, "oldest": 5, "purgedAt": 6, "unfinished": true},
             "permissions": {"owed": [4], "dueAt": 11, "lapsesAt": 12, "dueBefore": 13, "formerTablesChecked": 1,
               "readersSee": "own", "namesAuthors": true},
             "history": {"kept": true, "owed": "OjAAAAEAAAAAAAAAEAAAAAcA", "failing": "OjAAAAEAAAAAAAAAEAAAAAcA",
               "ended": "DELETED_ITEMS", "recipe": "logs"}}
            """;

    @Test
    void aListIsWrittenAsItWasRead() throws IOException {
        ListState state = pinned(StateFormat.LIST, LIST);

        assertThat(state.settings()).isEqualTo(new AppliedSettings("UTC", "app", true, "a.yaml", "c"));
        assertThat(state.cursor()).isEqualTo(new ReadCursor(ReadCursor.Phase.IN_CHANGES, "token"));
        assertThat(Stream.of(Check.values()).map(state.times()::last))
                .containsExactly(1700000000001L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(state.mapping().columns().get(0).type()).isEqualTo(new ColumnType(ColumnKind.PERSON, true));
    }

    @Test
    void theOtherRecordsAreWrittenAsTheyWereRead() throws IOException {
        assertThat(pinned(StateFormat.CLAIM, """
                {"name": "t", "owner": "o", "replication": "r", "title": "T", "siteUrl": "u", "view": true}""")).isEqualTo(new Claim("t", "o", "r", "T", "u", true));
        assertThat(pinned(StateFormat.PEOPLE, """
                {"people": {"7": {"login": "a", "displayName": "A", "email": "a@x", "group": false}},
                 "former": {"b": {"login": "b", "displayName": "B", "group": true}}}""").people()).containsEntry("7", new Person("a", "A", "a@x", false));
        for (String state : List.of("ACTIVE", "DELETED", "ARCHIVED", "REFUSED", "REMOVED", "RETIRED")) {
            pinned(StateFormat.GROUP_MEMBER, """
                    {"group": "proj", "siteId": "h,1,2", "urls": ["https://h/a", "https://h/b"], "title": "B",
                     "names": ["n"], "parent": "p", "state": "%s", "lastSeen": 5}""".formatted(state));
        }
        pinned(StateFormat.RETIRED_SITE, "{\"url\": \"https://h/a\"}");
        pinned(StateFormat.UNUSED_PEOPLE, "{\"ids\": [\"00000000-0000-0000-0000-000000000001\"]}");
        pinned(StateFormat.FOLDERS, "{\"folders\": {\"3\": {\"path\": \"/f\", \"deleted\": true}}}");
        pinned(StateFormat.MATCHED_WORDS, "{\"words\": {\"pay\": [\"Salary\"]}}");
    }

    @Test
    void theRecordsOfFeaturesAreWrittenAsTheyWereRead() throws IOException {
        pinned(StateFormat.EMBEDDINGS, """
                {"model": "m", "dimensions": 3, "sizes": [2, 3], "sharedSizes": 2, "sources": ["A"], "recipe": "r",
                 "matched": {"a": "A"}, "owed": "all"}""");
        ListState state = pinned(
                StateFormat.LIST,
                LIST.replace("\"logs\": {", "\"featureTables\": {\"likes\": \"t__likes\"}, \"logs\": {")
                        .replace(
                                "\"highestId\"",
                                "\"owedItems\": {\"likes\": \"OjAAAAEAAAAAAAAAEAAAAAcA\"}, \"highestId\""));

        assertThat(state.mapping().childTables()).contains("t__likes");
        assertThat(state.owedItems("likes").ids().toArray()).containsExactly(7);
    }

    @Test
    void everyColumnKindAndStatusKeepsItsWord() throws IOException {
        for (String kind :
                "SHORT_TEXT TEXT NUMBER CURRENCY BOOLEAN DATE DATE_TIME LOOKUP LINK LOCATION TERM JSON UNTYPED"
                        .split(" ", -1)) {
            pinned(StateFormat.LIST, LIST.replace("PERSON", kind));
        }
        for (String status : List.of("COPIED", "ERASING", "ERASED")) {
            pinned(StateFormat.LIST, LIST.replace("RETIRED", status));
        }
    }

    @Test
    void absentKeysHaveDefaultsAndUnknownOnesAreIgnored() throws IOException {
        ListState state = StateFormat.LIST.read.apply(JSON.std.anyFrom("""
                {"listId": "l", "owesSweep": true, "position": null, "mapping": {"table": "t", "later": 1}, "later": {}}"""));

        assertThat(state.isNew()).isFalse();
        assertThat(state.cursor().atStart()).isTrue();
        assertThat(state.mapping()).isEqualTo(Mapping.empty("t", ""));
        assertThat(Stream.of(Kind.values()).filter(state.owed()::has)).containsExactly(Kind.SWEEP);
        assertThat(state.guessesChecked()).isFalse();
        assertThat(state.isRetired()).isFalse();
    }

    private static <T> T pinned(Codec<T> format, String json) throws IOException {
        Object tree = JSON.std.anyFrom(json);
        T value = format.read.apply(tree);
        assertThat(JSON.std.anyFrom(
                        new Stored<>("key", 1, value, format).change().value()))
                .isEqualTo(tree);
        return value;
    }
}
