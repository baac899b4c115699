package io.spsync.systemtests.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A 500 or 504 that one request always gets is worked around, and an outage costs no cursor. */
class LastingErrorsTest implements InMemory {
    private static final String TASKS = "sales_tasks";
    private static final Fault GATEWAY_TIMEOUT = Fault.error(504, "UnknownError");
    private static final Fault SERVER_ERROR = Fault.error(500, "generalException");

    @Test
    void itemsLookupTargetsAndPeopleComeInSmallerPagesWhenGraphTimesOut(Rig rig) {
        SpList clients = rig.site().addList("Clients").generate(250, id -> Values.title("Client " + id));
        SpList tasks = rig.site()
                .addList("Tasks")
                .addColumn("Client", ColumnSpec.lookup(clients))
                .addColumn("Owner", ColumnSpec.person());
        tasks.add(Values.title("Call")
                .lookup("Client", 250)
                .people("Owner", rig.tenant().addPerson("Ana Ruiz", "ana@contoso.com")));
        rig.server().faults().always(LastingErrorsTest::asksForFullPages, GATEWAY_TIMEOUT);

        rig.configure(config -> config.list("Tasks")).run();

        assertThat(rig.row(TASKS, 1).get("client_value")).isEqualTo("Client 250");
        assertThat(column(rig.rows("sp_users"), "login")).contains("ana@contoso.com");
        rig.assertVerifies();
    }

    @Test
    void anOutageIsPutInPlainWords(Rig rig) {
        rig.server().close();

        assertThatThrownBy(rig::run)
                .hasMessageContainingAll(
                        "127.0.0.1 did not answer: nothing accepted the connection", "Check the network")
                .hasMessageNotContaining("Exception");
    }

    @Test
    void aLookupTargetWhoseLaterPageTimesOutIsReadAgainInSmallerPages(Rig rig) {
        SpList clients = rig.site().addList("Clients").generate(1100, id -> Values.title("Client " + id));
        rig.site()
                .addList("Tasks")
                .addColumn("Client", ColumnSpec.lookup(clients))
                .add(Values.title("Call").lookup("Client", 1100));
        rig.server().faults().times(5, request -> request.isFor(clients) && request.hasToken(), GATEWAY_TIMEOUT);

        rig.configure(config -> config.list("Tasks")).run();

        assertThat(rig.row(TASKS, 1).get("client_value")).isEqualTo("Client 1100");
        assertThat(rig.server().log().count(request -> request.isFor(clients) && request.isItems()))
                .isZero();
    }

    @Test
    void aListAndItsLookupTargetAreListedWhenOnlyDeltaFails(Rig rig) {
        SpList clients = rig.site().addList("Clients").generate(2, id -> Values.title("Client " + id));
        rig.site()
                .addList("Tasks")
                .addColumn("Client", ColumnSpec.lookup(clients))
                .add(Values.title("Call").lookup("Client", 2));
        rig.server().faults().always(Request::isDelta, SERVER_ERROR);

        assertWarns(rig.run(), "read in full");

        assertThat(rig.row(TASKS, 1).get("client_value")).isEqualTo("Client 2");
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 504})
    void aStoredLinkThatAloneKeepsFailingIsGivenUp(int status, Rig rig) {
        SpList tasks = tasks(rig, 3);
        rig.run();
        tasks.delete(2);
        tasks.edit(3, Values.title("Changed"));
        rig.server().faults().always(Request::hasToken, Fault.error(status, "UnknownError"));

        assertWarns(rig.run(), "read again");

        assertThat(rig.liveIds(TASKS)).containsExactly(1, 3);
        assertThat(rig.row(TASKS, 3).get("title")).isEqualTo("Changed");
    }

    @Test
    void aFirstLoadThatTwoRunsCannotGetPastIsListed(Rig rig) {
        tasks(rig, 9);
        rig.tenant().maxPageSize(3);
        rig.server().faults().always(request -> request.isDelta() && request.hasToken(), SERVER_ERROR);
        rig.failingRun();

        rig.run();

        assertThat(rig.liveIds(TASKS)).hasSize(9);
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 504})
    void anOutageKeepsTheCursor(int status, Rig rig) {
        SpList tasks = tasks(rig, 3);
        rig.run();
        rig.server()
                .faults()
                .always(
                        request -> request.isFor(tasks) && (request.isDelta() || request.isItems()),
                        Fault.error(status, "UnknownError"));
        rig.server().log().clear();
        assertThat(rig.failingRun()).hasMessageContaining("Graph kept failing");
        rig.server().faults().clear();

        rig.run();

        assertThat(rig.server().log().count(request -> request.isDelta() && !request.hasToken()))
                .isZero();
    }

    @Test
    void aThresholdIsKnownByItsCodeInAnyLanguage(Rig rig) {
        SpList tasks = tasks(rig, 2);
        rig.server()
                .faults()
                .always(
                        request -> request.isFor(tasks)
                                && !request.batchPart()
                                && request.query().contains("fields"),
                        Fault.error(422, "tooManyResources", "Der Schwellenwert wurde überschritten."));

        rig.run();

        assertThat(rig.row(TASKS, 2).get("title")).isEqualTo("Task 2");
    }

    private static boolean asksForFullPages(Request request) {
        return request.query().contains("fields") && request.query().contains("top=999");
    }
}
