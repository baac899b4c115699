package io.spsync.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class OwedItemsTest {
    private static final String ONE_AND_SEVEN = "OjAAAAEAAAAAAAEAEAAAAAEABwA=";

    @Test
    void bothFormsHoldTheSameIds() {
        OwedItems owed = OwedItems.AS_ARRAY.read.apply(List.of(7, 1));

        assertThat(OwedItems.AS_BITMAP.write.apply(owed)).isEqualTo(ONE_AND_SEVEN);
        assertThat(OwedItems.AS_ARRAY.write.apply(OwedItems.AS_BITMAP.read.apply(ONE_AND_SEVEN)))
                .isEqualTo(List.of(1, 7));
        owed.remove(List.of(1, 7));
        assertThat(OwedItems.AS_BITMAP.write.apply(owed)).isEqualTo("");
        assertThat(OwedItems.AS_ARRAY.write.apply(owed)).isEqualTo(List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"all", "not Base64", "AAAAAAAA", "OjAAAAEAAAAAAAEA"})
    void aDamagedRecordOwesEveryItem(String stored) {
        assertThat(OwedItems.AS_BITMAP.write.apply(OwedItems.AS_BITMAP.read.apply(stored)))
                .isEqualTo("all");
        assertThat(OwedItems.AS_ARRAY.read.apply(List.of(1, stored)).isAll()).isTrue();
    }

    @Test
    void everyItemStaysOwedUntilTheIdsAreKnown() {
        OwedItems owed = new OwedItems();
        owed.addAll();
        owed.remove(List.of(1));
        OwedItems before = owed.copy();
        owed.retain(RoaringBitmap.bitmapOf(1, 2));

        assertThat(owed.ids().toArray()).containsExactly(1, 2);
        assertThat(before.covers(owed)).isTrue();
        assertThat(owed.covers(before)).isFalse();
    }

    @Test
    void whatAnyFeatureNewlyOwesMustBeSavedAhead() {
        ListState state = new ListState();
        Obligations idle = Obligations.of(state);
        state.owedItems("likes").add(List.of(1));
        Obligations owing = Obligations.of(state);
        assertThat(idle.covers(owing)).isFalse();

        state.owedItems("likes").remove(List.of(1));
        assertThat(idle.covers(Obligations.of(state))).isTrue();
        assertThat(owing.covers(Obligations.of(state))).isTrue();
    }
}
