package io.spsync.testkit.sync;

import io.spsync.testkit.store.StoreFixture;
import java.util.List;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Makes a rig ahead of its test, so that a store whose server is down can still skip it. */
final class FreshRig implements BeforeTestExecutionCallback, ParameterResolver {
    private static final ExtensionContext.Namespace OWN = ExtensionContext.Namespace.create(FreshRig.class);

    @Override
    public void beforeTestExecution(ExtensionContext test) {
        if (List.of(test.getRequiredTestMethod().getParameterTypes()).contains(Rig.class)) {
            StoreFixture store = ((UsesRig) test.getRequiredTestInstance()).newStore();
            test.getStore(OWN).put(StoreFixture.class, store);
            test.getStore(OWN).put(Rig.class, new Rig(store));
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
        return parameter.getParameter().getType() == Rig.class;
    }

    @Override
    public Rig resolveParameter(ParameterContext parameter, ExtensionContext test) {
        return test.getStore(OWN).get(Rig.class, Rig.class);
    }
}
