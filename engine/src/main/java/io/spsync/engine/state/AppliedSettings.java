package io.spsync.engine.state;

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
}
