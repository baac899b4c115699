package io.spsync.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.state.ReadCursor.Phase;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ListStateTest {
    private final ListState state = new ListState();

    @Test
    void aFullReadIsFollowedByReadsOfChanges() {
        assertThat(List.of(after(false), after(true), after(false), after(true)))
                .containsExactly(Phase.IN_FULL_READ, Phase.AFTER_FULL_READ, Phase.IN_CHANGES, Phase.AFTER_CHANGES);
    }

    @Test
    void aListWhoseChangesCannotBeFollowedIsReadInFullEachTime() {
        state.advanceCursor(null, true);

        assertThat(state.cursor().ofFullRead()).isTrue();
        assertThat(state.cursor().atStart()).isTrue();
        assertThat(after(false)).isEqualTo(Phase.IN_FULL_READ);
    }

    @Test
    void onlyARereadFromTheStartRestartsAFullRead() {
        after(false);

        state.oweRereadAfterThisRead();
        assertThat(state.cursor().midRead()).isTrue();
        state.oweRereadFromStart();
        assertThat(state.cursor().atStart()).isTrue();
    }

    @Test
    void onlyNewlyOwedWorkMustBeSavedAhead() {
        after(true);

        assertThat(mustSave(ListState::oweSweep)).isTrue();
        assertThat(mustSave(ListState::oweSweep)).isFalse();
        assertThat(mustSave(list -> list.owed().done(Kind.SWEEP))).isFalse();
        assertThat(mustSave(list -> list.owed().owePathCheck())).isFalse();
        assertThat(mustSave(list -> list.owed().folderMoved("/a"))).isTrue();
        assertThat(mustSave(list -> list.history().owed().add(List.of(1)))).isTrue();
        assertThat(mustSave(list -> list.contents().keepIssuesIn(1))).isTrue();
        assertThat(mustSave(ListState::resetCursor)).isTrue();
    }

    private Phase after(boolean lastPage) {
        state.advanceCursor("token", lastPage);
        return state.cursor().phase();
    }

    private boolean mustSave(Consumer<ListState> change) {
        Obligations saved = Obligations.of(state);
        change.accept(state);
        return !saved.covers(Obligations.of(state));
    }
}
