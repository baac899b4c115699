package io.spsync.engine.state;

import static java.util.Objects.requireNonNullElse;

import io.spsync.engine.Replication;

/**
 * What a list's last run worked under.
 *
 * @param signIn the identity that read the list
 * @param configOrigin where the config came from; empty, like its digest, when that is not known
 */
public record AppliedSettings(
        String zone, String signIn, boolean hardDeletes, String configOrigin, String configDigest) {
    static final AppliedSettings NONE = new AppliedSettings("", "", false, "", "");

    public boolean sameConfig(AppliedSettings other) {
        return configOrigin.equals(other.configOrigin) && configDigest.equals(other.configDigest);
    }

    /** Another config file under the same name may have lists of its own. */
    public boolean isFrom(Replication config) {
        return configOrigin.equals(requireNonNullElse(config.origin(), ""));
    }

    /** The same, or it is not known whose the list is, as in format 1. */
    public boolean mayBeFrom(Replication config) {
        return configOrigin.isEmpty() || isFrom(config);
    }
}
