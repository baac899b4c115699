package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Response;
import io.spsync.core.SyncException;

/** What most people do not need. Only what the user changes is written, so other spellings and keys stay. */
public record OptionsStep(Proposals proposals) implements Step {
    static final String RETENTION = "purge_deleted_after";
    static final String NOTIFY = "notify";

    private static final String NOTIFY_VARIABLE = "SPSYNC_NOTIFY_URL";

    /** @param keySaved whether a masking key is saved, which nothing may replace */
    public record View(Frame frame, boolean keySaved) {
        public boolean isOn(Toggle option) {
            return option.isOn(settings().section(Toggle.DEFAULTS));
        }

        public String days() {
            return OptionsStep.days(settings());
        }

        public boolean notifies() {
            return settings().has(NOTIFY);
        }

        public boolean needsKey() {
            return MaskKey.isNeeded(settings());
        }

        public boolean hasKey() {
            return MaskKey.isHeld(settings(), frame.choices().secrets());
        }

        public Kind kind() {
            return Kind.in(settings());
        }

        private Settings settings() {
            return frame.choices().settings();
        }
    }

    @Override
    public Response show(Draft draft, Frame frame, PageRequest request) {
        return Response.page("wizard/options", new View(frame, MaskKey.isSaved(frame.draft())));
    }

    /** A secret is taken only when a button is pressed, and only if it is well formed, so that a typo loses none. */
    @Override
    public Choices read(Choices before, PageRequest form) {
        Choices after = before.with(config -> withRetention(withSwitches(config, form), form.text(RETENTION)));
        if (form.has(Form.UNFINISHED)) {
            return after;
        }
        try {
            checkSecrets(form);
        } catch (SyncException refused) {
            return after;
        }
        return withSecrets(after, form);
    }

    @Override
    public void checkTaken(Choices choices, PageRequest form) {
        checkSecrets(form);
        check(choices);
    }

    @Override
    public Response act(Draft draft, DraftSnapshot now, PageRequest form) {
        if (form.has("new-key") && !MaskKey.isSaved(now)) {
            draft.update(MaskKey::made);
        }
        checkTaken(draft.snapshot().choices(), form);
        return draft.advance(Stage.REVIEW);
    }

    static void check(Choices choices) {
        if (!days(choices.settings()).matches("([1-9][0-9]{0,4})?")) {
            throw SyncException.config(
                    "The time for which deleted rows are kept is not a number of days.",
                    "Give a whole number from 1 to 99999, or leave the box empty to keep them for good.");
        }
        MaskKey.checkHeld(choices);
        if (!choices.secrets().keySet().containsAll(choices.settings().variables(NOTIFY))) {
            throw SyncException.config(
                    "The address for notifications cannot be found.", "Paste it again, or tick Stop notifications.");
        }
    }

    static String days(Settings config) {
        return config.text(RETENTION).replaceFirst("(?i)^(\\d+) ?(d|days?)$", "$1");
    }

    private void checkSecrets(PageRequest form) {
        Choices typed = withSecrets(Choices.NEW, form);
        proposals.check(typed.settings().only(NOTIFY, MaskKey.KEY), typed.secrets());
    }

    private static Settings withSwitches(Settings config, PageRequest form) {
        Settings before = config.section(Toggle.DEFAULTS);
        Settings after = before;
        for (Toggle option : Toggle.values()) {
            if (form.has(option.key()) != option.isOn(before)) {
                after = option.withState(after, form.has(option.key()) ? "on" : "");
            }
        }
        // Left unsaid, it would have every run warn of what this page has just asked.
        boolean unsaid = !Toggle.READERS_SEE_ALL.isOn(after) && !after.equals(before);
        if (unsaid) {
            after = Toggle.READERS_SEE_ALL.withState(after, Toggle.PERMISSIONS.isOn(after) ? "off" : "");
        }
        return config.with(Toggle.DEFAULTS, after);
    }

    private static Settings withRetention(Settings config, String typed) {
        return typed.equals(days(config))
                ? config
                : config.with(RETENTION, typed.matches("\\d+") ? typed + "d" : typed);
    }

    private static Choices withSecrets(Choices before, PageRequest form) {
        String key = form.text(MaskKey.KEY);
        Choices after = key.isEmpty() ? before : MaskKey.typed(before, key);
        if (!form.text(NOTIFY).isEmpty()) {
            return after.with(
                            config -> config.with(NOTIFY, config.section(NOTIFY).withVariable("url", NOTIFY_VARIABLE)))
                    .withSecret(NOTIFY_VARIABLE, form.text(NOTIFY));
        }
        return form.has("stop-notifying") ? after.with(config -> config.without(NOTIFY)) : after;
    }
}
