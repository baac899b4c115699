package io.spsync.testkit.sync;

import static java.util.Objects.requireNonNull;

import io.spsync.core.source.Source;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;

/**
 * Makes a source report that this machine's clock is wrong. The sandbox cannot, since the JDK's server dates each reply
 * by the real clock.
 */
public final class WrongClock {
    private WrongClock() {}

    public static Source aheadBy(Duration error, Source source) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            try {
                return method.getName().equals("clockError") ? error : method.invoke(source, arguments);
            } catch (InvocationTargetException thrown) {
                throw requireNonNull(thrown.getCause());
            }
        };
        return (Source) Proxy.newProxyInstance(Source.class.getClassLoader(), new Class<?>[] {Source.class}, handler);
    }
}
