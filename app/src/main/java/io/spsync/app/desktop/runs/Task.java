package io.spsync.app.desktop.runs;

/** What a replication can be asked to do. The names are kept in the history. */
public enum Task {
    RUN("Run"),
    SCHEDULED_RUN("Scheduled run"),
    /** Of one list. It goes ahead even if most of the list's rows would be marked deleted. */
    CONFIRMED_RUN("Run"),
    /** It goes ahead even if a config file with other settings was the last to write the copy. */
    REPLACING_RUN("Run"),
    VERIFY("Verification"),
    /** Of lists that had differences, after a run that may have mended them. */
    RECHECK("Verification"),
    REPAIR("Repair"),
    /** Of the tables of lists that are no longer copied. */
    DROP("Drop"),
    RETIRE("Retirement"),
    REINSTATE("Reinstatement"),
    /** Of the copy to another destination. */
    MOVE("Move"),
    /** Of another replication's tables, or of a list's table by the list that has replaced it. */
    TAKE_OVER("Takeover");

    private final String label;

    Task(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean copies() {
        return this == RUN || this == SCHEDULED_RUN || this == CONFIRMED_RUN || this == REPLACING_RUN;
    }

    public boolean compares() {
        return this == VERIFY || this == RECHECK || this == REPAIR;
    }

    public boolean writesRows() {
        return copies() || this == REPAIR;
    }

    /** Whether it changes the copy on the strength of what a page showed. */
    boolean needsConsent() {
        return this == CONFIRMED_RUN || this == REPLACING_RUN || !(copies() || compares());
    }
}
