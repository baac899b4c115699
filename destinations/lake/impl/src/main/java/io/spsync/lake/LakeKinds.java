package io.spsync.lake;

import io.spsync.core.destination.AddOnKinds;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.whole.WholeRowDestination;
import io.spsync.core.destination.whole.WholeRowStore;
import io.spsync.lake.adls.AdlsFormat;
import io.spsync.lake.delta.DeltaFormat;
import io.spsync.lake.iceberg.IcebergFormat;
import io.spsync.lake.storage.Lake;
import io.spsync.lake.table.RangedStore;
import io.spsync.lakekinds.AdlsFactory;
import io.spsync.lakekinds.DeltaFactory;
import io.spsync.lakekinds.IcebergFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/** The add-on's way in. */
public final class LakeKinds implements AddOnKinds {
    private static final ClassLoader OWN = LakeKinds.class.getClassLoader();

    /** Each store closes the lake that it is given. */
    private static final Map<String, BiFunction<Lake, DestinationSettings, WholeRowStore>> STORES = Map.ofEntries(
            Map.entry(
                    AdlsFactory.KIND,
                    (lake, settings) ->
                            new RangedStore(lake, new AdlsFormat(lake, settings.readOnly(), Clock.systemUTC()))),
            Map.entry(
                    DeltaFactory.KIND,
                    (lake, settings) -> new RangedStore(lake, new DeltaFormat(lake.storage(), Clock.systemUTC()))),
            Map.entry(
                    IcebergFactory.KIND,
                    (lake, settings) ->
                            new RangedStore(lake, new IcebergFormat(lake.storage(), settings, Clock.systemUTC()))));

    @Override
    public Destination open(String kind, Capabilities capabilities, DestinationSettings settings) {
        ClassLoader callers = switchTo(OWN);
        try {
            Lake lake = Lake.open(settings, capabilities);
            try {
                return inOwnLoader(new WholeRowDestination(
                        Objects.requireNonNull(STORES.get(kind)).apply(lake, settings)));
            } catch (RuntimeException failure) {
                lake.close();
                throw failure;
            }
        } finally {
            switchTo(callers);
        }
    }

    /** Hadoop and AWS's SDK find classes through the thread's loader, where they would meet the app's or none. */
    private static Destination inOwnLoader(Destination destination) {
        return (Destination) Proxy.newProxyInstance(OWN, new Class<?>[] {Destination.class}, (proxy, method, args) -> {
            ClassLoader callers = switchTo(OWN);
            try {
                return method.invoke(destination, args);
            } catch (InvocationTargetException failed) {
                throw Objects.requireNonNull(failed.getCause());
            } finally {
                switchTo(callers);
            }
        });
    }

    private static ClassLoader switchTo(ClassLoader loader) {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        return before;
    }
}
