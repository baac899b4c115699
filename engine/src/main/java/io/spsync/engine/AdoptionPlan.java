package io.spsync.engine;

import java.util.List;
import java.util.UUID;

/**
 * Which lists would take over the tables of which.
 *
 * @param steps none if there is nothing to adopt
 * @param resumes whether they are what a stopped adoption has left, whatever the options say
 */
public record AdoptionPlan(AdoptOptions options, List<Step> steps, boolean resumes) {
    /**
     * @param to has the same table as {@code from}
     * @param idOffset what is added to the old rows' ids, and to every lookup's id that points at them
     * @param removesRows whether the old rows are removed, since this copy keeps no deleted rows
     * @param warnings what {@link AdoptOptions#force} has overruled
     */
    public record Step(
            ListName from, ListName to, UUID toId, int idOffset, boolean removesRows, List<String> warnings) {}
}
