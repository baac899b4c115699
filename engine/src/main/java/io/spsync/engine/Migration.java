package io.spsync.engine;

/**
 * A move of a copy to another destination.
 *
 * @param from the settings that the copy was made under
 * @param to those that it will be run under, which must have the same name
 * @param allowLoss whether to go ahead although the target cannot hold everything exactly
 */
public record Migration(Replication from, Replication to, boolean allowLoss) {
    /** For a copy whose settings stay as they are, and that must arrive whole. */
    public static Migration of(Replication replication) {
        return new Migration(replication, replication, false);
    }

    public Migration allowingLoss() {
        return new Migration(from, to, true);
    }
}
