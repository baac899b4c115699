package io.spsync.bench;

/** Something that is timed, or that prepares for it. */
interface Step {
    Step NOTHING = () -> {};

    void run() throws Exception;
}
