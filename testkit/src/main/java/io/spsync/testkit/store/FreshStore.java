package io.spsync.testkit.store;

import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Makes a store ahead of its test, since JUnit turns a skip during the resolving of a parameter into an error. */
final class FreshStore implements BeforeTestExecutionCallback, ParameterResolver {
    private static final ExtensionContext.Namespace OWN = ExtensionContext.Namespace.create(FreshStore.class);

    @Override
    public void beforeTestExecution(ExtensionContext test) {
        Class<?>[] types = test.getRequiredTestMethod().getParameterTypes();
        for (int i = 0; i < types.length; i++) {
            if (types[i] == StoreFixture.class) {
                // JUnit closes what a test's context holds when the test ends.
                test.getStore(OWN).put(i, ((UsesStore) test.getRequiredTestInstance()).newStore());
            }
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
        return parameter.getParameter().getType() == StoreFixture.class;
    }

    @Override
    public StoreFixture resolveParameter(ParameterContext parameter, ExtensionContext test) {
        return test.getStore(OWN).get(parameter.getIndex(), StoreFixture.class);
    }
}
