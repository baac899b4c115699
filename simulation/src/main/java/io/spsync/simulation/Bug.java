package io.spsync.simulation;

import io.spsync.engine.Replication;

/** A mistake to plant in the engine: in what it sends to the destination, or in how it reads its config. */
public interface Bug extends Interceptor {
    Bug NONE = new Bug() {};

    default Replication misread(Replication config) {
        return config;
    }
}
