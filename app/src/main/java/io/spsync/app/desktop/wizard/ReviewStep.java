package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.runs.Job;
import io.spsync.app.desktop.runs.Move;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.runs.Task;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.schedule.Schedule;
import io.spsync.core.SyncException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the replication, gives it a schedule, shows what will be saved, and saves just that. */
public record ReviewStep(Proposals proposals) implements Step {
    private static final int LONGEST_TITLE = 80;
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration PATIENCE_TO_SAVE = Duration.ofSeconds(15);
    private static final String DROPS = "drop";

    public record View(Frame frame, String schedule, Shown shown) {
        public Map<String, String> presets() {
            Map<String, String> presets = new LinkedHashMap<>();
            Stream.of("5m", "15m", "1h", "0 6 * * *", "").forEach(preset -> presets.put(preset, describe(preset)));
            return presets;
        }
    }

    /** The part of the page that depends on the name. */
    public record Shown(DraftSnapshot draft, Summary summary) {
        /** Empty unless it was made for this draft, and is not saved yet. */
        public String newMaskKey() {
            return MaskKey.toShow(draft.choices());
        }
    }

    /**
     * @param plan null while it is being made
     * @param consent what the form must send to save in spite of this plan; empty if the edit changes no run
     * @param movable whether the edit leaves a copy behind that could be moved along
     * @param handsOver whether saving must take the rules of what stays out to another destination
     */
    public record Planned(
            DraftSnapshot draft, @Nullable RunPlan plan, String consent, boolean movable, boolean handsOver) {
        public boolean drops(String table) {
            return draft.choices().aside().texts(DROPS).contains(table);
        }
    }

    public static String describe(String schedule) {
        return switch (schedule) {
            case "" -> "Only by hand";
            case "5m" -> "Every 5 minutes";
            case "15m" -> "Every 15 minutes";
            case "1h" -> "Every hour";
            case "0 6 * * *" -> "Daily at 06:00";
            default -> "Schedule: " + schedule;
        };
    }

    @Override
    public Response show(Draft draft, Frame frame, PageRequest request) {
        draft.forget(RunPlan.Asked.class::isInstance);
        return Response.page(
                "wizard/review",
                new View(frame, frame.choices().settings().text(SavedReplication.SCHEDULE), shown(frame.draft())));
    }

    Response showProposal(Draft draft) {
        return Response.page("wizard/proposal", shown(draft.snapshot()));
    }

    Response showPlan(Draft draft) {
        DraftSnapshot now = draft.snapshot();
        Proposal proposal = proposals.of(now);
        RunPlan plan = plan(draft, proposal, PATIENCE).orElse(null);
        Proposal original = now.original();
        boolean handsOver = original != null
                && leaves(original, proposal, plan == null ? "" : plan.location())
                && new HandOver(proposals, original, proposal).matters();
        return Response.page(
                "wizard/plan",
                new Planned(
                        now, plan, consent(now, proposal), plan != null && leavesCopy(now, proposal, plan), handsOver));
    }

    @Override
    public Choices read(Choices before, PageRequest form) {
        Stream<String> unseen = before.aside().texts(DROPS).stream()
                .filter(table -> !form.all("stale").contains(table));
        List<String> drops =
                Stream.concat(unseen, form.all(DROPS).stream()).sorted().toList();
        return before.withTitle(form.text("title"))
                .with(settings -> settings.with(SavedReplication.SCHEDULE, schedule(form)))
                .withAside(aside -> aside.with(DROPS, drops));
    }

    @Override
    public Response act(Draft draft, DraftSnapshot now, PageRequest form) {
        String title = now.choices().title();
        if (title.isEmpty() || title.length() > LONGEST_TITLE) {
            throw SyncException.config("The name is empty, or too long.", "Give one of at most 80 characters.");
        } else if (!schedule(form).isEmpty() || form.text("preset").equals("own")) {
            Schedule.parse(schedule(form));
        }
        Optional<Response> incomplete =
                Incomplete.in(now.choices()).map(gap -> draft.returnTo(gap.stage(), gap.problem()));
        if (incomplete.isPresent()) {
            return incomplete.get();
        }
        Proposal proposal = proposals.of(now);
        Proposal original = now.original();
        if (form.has("move") && original != null) {
            return move(original, proposal, form.has("lossy"));
        }
        String consent = consent(now, proposal);
        boolean checked = !consent.isEmpty() && !form.text("despite").equals(consent);
        Optional<RunPlan> plan = plan(draft, proposal, checked || form.has(DROPS) ? PATIENCE_TO_SAVE : Duration.ZERO);
        if (checked && plan.filter(made -> !made.hasErrors()).isEmpty()) {
            throw SyncException.config(
                    plan.isPresent()
                            ? "Nothing was saved, since the next run would fail."
                            : "Nothing was saved, since the next run could not be worked out in time.",
                    "Mend what is shown below, or tick Save all the same.");
        }
        List<Job> jobs = new ArrayList<>();
        List<String> drops = form.all(DROPS).stream()
                .filter(table -> plan.isPresent() && plan.get().stale().containsKey(table))
                .toList();
        if (!drops.isEmpty()) {
            jobs.add(new Job(Task.DROP, drops, ""));
        }
        if (form.has("run")) {
            jobs.add(Job.of(Task.RUN));
        }
        String location = plan.map(RunPlan::location).orElse("");
        if (original != null && leaves(original, proposal, location)) {
            Replications all = proposals.replications();
            all.check(
                    proposal,
                    all.unchangedSince(
                            original.replication().id(), original.replication().revision()));
            new HandOver(proposals, original, proposal).run(location, form.has("unguarded"));
        }
        return save(draft, now, proposal, location, jobs);
    }

    private Response move(Proposal original, Proposal proposal, boolean allowLoss) {
        SavedReplication saved = original.replication();
        if (!saved.sites().stream().allMatch(site -> keepsLists(site, proposal))) {
            throw SyncException.config(
                    "Nothing was moved, since a list that this edit takes out would be moved too.",
                    "First save that change with the old destination, and tick Drop on Review. Then move the copy.");
        }
        Replications all = proposals.replications();
        all.check(proposal, all.worker(saved.id()));
        all.submit(saved.id(), saved.revision(), Job.of(Task.MOVE, new Move(all, original, proposal, allowLoss)));
        return Response.redirect("runs?id=" + saved.id());
    }

    private static boolean keepsLists(SiteEntry before, Proposal proposal) {
        return proposal.replication().sites().stream()
                .filter(site -> site.address().equals(before.address()))
                .anyMatch(site -> !site.namesLists()
                        || (before.namesLists()
                                && before.lists().stream()
                                        .allMatch(list -> site.list(list.name()).isPresent())));
    }

    private boolean leavesCopy(DraftSnapshot draft, Proposal proposal, RunPlan plan) {
        Proposal original = draft.original();
        return original != null
                && leaves(original, proposal, plan.location())
                && proposals
                        .replications()
                        .worker(original.replication().id())
                        .status()
                        .latest()
                        .isPresent();
    }

    /** @param location empty if the proposal's destination was not reached */
    private static boolean leaves(Proposal original, Proposal proposal, String location) {
        return !proposal.hasDestinationOf(original)
                && (location.isEmpty()
                        || !location.equals(original.replication().location()));
    }

    private Response save(Draft draft, DraftSnapshot shown, Proposal proposal, String location, List<Job> jobs) {
        synchronized (draft) {
            // Another page may have changed or saved the draft while this one waited for the plan.
            DraftSnapshot now = draft.snapshot();
            if (now.version() != shown.version()) {
                return draft.returnTo(Stage.REVIEW, Draft.OUTDATED);
            }
            SavedReplication saved = proposals.replications().save(proposal, now.original(), location, jobs);
            draft.continueFrom(new Proposal(saved, proposal.secrets()));
            return Response.redirect("runs?id=" + saved.id());
        }
    }

    private Shown shown(DraftSnapshot draft) {
        return new Shown(draft, Summary.of(proposals.of(draft).replication()));
    }

    private Optional<RunPlan> plan(Draft draft, Proposal proposal, Duration patience) {
        RunPlan.Asked asked = RunPlan.Asked.of(proposal);
        draft.forget(other -> other instanceof RunPlan.Asked && !other.equals(asked));
        return draft.call(asked, () -> RunPlan.of(proposals, asked)).await(patience);
    }

    /** The id, since of all that a plan depends on, only that can change without a new page. */
    private static String consent(DraftSnapshot draft, Proposal proposal) {
        Proposal original = draft.original();
        return original != null && proposal.runsLike(original)
                ? ""
                : proposal.replication().id();
    }

    private static String schedule(PageRequest form) {
        return form.text(form.text("preset").equals("own") ? "schedule" : "preset");
    }
}
