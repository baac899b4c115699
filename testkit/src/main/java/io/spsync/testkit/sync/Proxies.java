package io.spsync.testkit.sync;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Intercepts a few methods of an interface, and forwards the others. */
public final class Proxies {
    public interface Handler {
        @Nullable
        Object handle(String method, Object[] arguments, Callable<@Nullable Object> forward) throws Exception;
    }

    private Proxies() {}

    public static <T> T of(Class<T> type, Object target, Handler handler) {
        InvocationHandler calls = (proxy, method, arguments) -> {
            try {
                return handler.handle(method.getName(), arguments, () -> method.invoke(target, arguments));
            } catch (InvocationTargetException thrown) {
                throw requireNonNull(thrown.getCause());
            }
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, calls));
    }
}
