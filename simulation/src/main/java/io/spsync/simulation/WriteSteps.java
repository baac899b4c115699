package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;

/** Makes a destination's writes into steps, at which a simulation can crash the run. */
final class WriteSteps {
    private WriteSteps() {}

    /** @param writes the names of the methods that count as a step */
    static Destination of(Destination destination, Set<String> writes, Runnable step, Bug bug) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (writes.contains(method.getName())) {
                step.run();
            }
            if (method.getName().equals("commit")) {
                bug.commit((Batch) arguments[0], destination::commit);
                return null;
            }
            try {
                return method.invoke(destination, arguments);
            } catch (InvocationTargetException thrown) {
                throw requireNonNull(thrown.getCause());
            }
        };
        return (Destination)
                Proxy.newProxyInstance(Destination.class.getClassLoader(), new Class<?>[] {Destination.class}, handler);
    }
}
