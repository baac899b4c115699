package io.spsync.dataverse;

import static java.util.Objects.requireNonNull;

import io.spsync.core.Cloud;
import io.spsync.core.Secret;
import io.spsync.signin.Auth;
import io.spsync.signin.Resource;
import io.spsync.signin.Sessions;
import io.spsync.signin.SignIn;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.IdsAsText;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** On the fake or, when the environment's variables name one, on a real Dataverse environment. */
class DataverseConformanceTest implements Conformance, IdsAsText {
    private static final String VARIABLE = "SPSYNC_TEST_DATAVERSE";

    @TempDir
    Path folder;

    @Override
    public StoreFixture newStore() {
        String given = System.getenv(VARIABLE);
        if (given == null) {
            return EnvironmentFixture.on(new FakeEnvironment());
        }
        String url = given.replaceFirst("/$", "");
        Auth app = new Auth.ClientSecret(
                variable("_TENANT_ID"), variable("_CLIENT_ID"), new Secret(variable("_CLIENT_SECRET")));
        return EnvironmentFixture.real(
                url, new SignIn(Cloud.GLOBAL, new Sessions(folder)).credential(app, Resource.of(url), null));
    }

    private static String variable(String ending) {
        return requireNonNull(System.getenv(VARIABLE + ending), VARIABLE + ending);
    }
}
