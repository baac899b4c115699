package io.spsync.app.desktop.wizard;

import static java.util.Objects.requireNonNull;

import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.Titles;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A replication in the making, in memory. Its lock is never held while SharePoint or a destination is asked.
 *
 * <p>Each change raises its version. A form says which version it was drawn from, and one of an earlier version is
 * refused, so that no page can bring back a choice that another has changed.
 */
public final class Draft {
    static final Problem OUTDATED = new Problem(
            ErrorCode.STATE_CONFLICT,
            "These choices were changed on another page.",
            "This page now shows them as they are. Check them, and make your last change again.");

    private final String key = UUID.randomUUID().toString();
    private final Map<Object, BackgroundCall<?>> calls = new HashMap<>();
    private final Map<Stage, Problem> problems = new EnumMap<>(Stage.class);
    private @Nullable Proposal original;
    private Choices choices = Choices.NEW;
    private Choices proved = Choices.NEW;
    private long version;
    private Titles titles = Titles.NONE;
    private Stage reached = Stage.SIGN_IN;
    private @Nullable Login login;

    static Draft of(Proposal saved) {
        Draft draft = new Draft();
        draft.continueFrom(saved);
        return draft;
    }

    String key() {
        return key;
    }

    String link(Stage stage) {
        return link(stage.page());
    }

    String link(String page) {
        return page + "?draft=" + key;
    }

    /** The draft as it is now, for one request to work from. */
    synchronized DraftSnapshot snapshot() {
        return new DraftSnapshot(link(""), version, choices, titles, reached, original);
    }

    synchronized void update(UnaryOperator<Choices> change) {
        Choices changed = MaskKey.provided(change.apply(choices));
        if (!changed.equals(choices)) {
            choices = changed;
            version++;
        }
    }

    /** Returns the result, or nothing if the form was drawn from an earlier version. */
    synchronized Optional<DraftSnapshot> updateIfCurrent(String seen, UnaryOperator<Choices> change) {
        if (!seen.equals(Long.toString(version))) {
            return Optional.empty();
        }
        update(change);
        return Optional.of(snapshot());
    }

    /** Makes it an edit of what was saved. */
    synchronized void continueFrom(Proposal saved) {
        SavedReplication replication = saved.replication();
        original = saved;
        update(before -> new Choices(replication.title(), replication.settings(), saved.secrets(), Settings.NONE));
        proved = choices;
        titles = titles.with(replication.titles());
        reached = Stage.REVIEW;
    }

    /** Tries a form's values. If that fails, the secrets that worked before come back, so that a typo loses none. */
    void prove(Form form, Choices tried, Runnable trial) {
        try {
            trial.run();
        } catch (SyncException failure) {
            boolean restored = restoreSecrets(form);
            throw restored
                    ? new SyncException(
                            failure.code(),
                            failure.problem(),
                            failure.remedy() + " The secret that was there before is kept.",
                            failure)
                    : failure;
        }
        synchronized (this) {
            proved = form.part().copy(tried, proved);
        }
    }

    synchronized void learn(Titles more) {
        titles = titles.with(more);
    }

    synchronized Response advance(Stage next) {
        if (reached.compareTo(next) < 0) {
            reached = next;
        }
        return Response.redirect(link(next));
    }

    /** The problem is shown once, by a page that was asked for with GET, so that Back and reload never post again. */
    synchronized Response returnTo(Stage stage, Problem problem) {
        problems.put(stage, problem);
        return Response.redirect(link(stage));
    }

    synchronized @Nullable Problem takeProblem(Stage stage) {
        return problems.remove(stage);
    }

    /**
     * The call for this question, which is started if there is none.
     *
     * @param question a record of all that the answer depends on
     */
    @SuppressWarnings("unchecked")
    synchronized <T> BackgroundCall<T> call(Question<T> question, Supplier<T> work) {
        return (BackgroundCall<T>) calls.computeIfAbsent(question, asked -> BackgroundCall.start(work));
    }

    synchronized boolean hasAsked(Question<?> question) {
        return calls.containsKey(question);
    }

    /** Has these questions asked anew next time. */
    synchronized void forget(Predicate<Object> questions) {
        calls.keySet().stream()
                .filter(questions)
                .toList()
                .forEach(question -> requireNonNull(calls.remove(question)).cancel());
    }

    synchronized @Nullable Login login() {
        return login;
    }

    synchronized void replaceLogin(@Nullable Login next) {
        if (login != null) {
            login.abandon();
        }
        login = next;
    }

    /** Something to ask SharePoint or a destination, whose answer is a {@code T}. */
    interface Question<T> {}

    private synchronized boolean restoreSecrets(Form form) {
        long before = version;
        update(now -> form.withSecretsOf(proved, now));
        return version != before;
    }
}
