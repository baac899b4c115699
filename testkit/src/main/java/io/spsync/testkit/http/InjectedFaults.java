package io.spsync.testkit.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Things that go wrong, each once, on the way to a fake and back. */
public final class InjectedFaults {
    private record Fault(Predicate<ReceivedRequest> when, Function<Supplier<Answer>, Answer> instead) {}

    private final List<Fault> due = new CopyOnWriteArrayList<>();

    /** The next such request is not acted on. */
    public void answer(Predicate<ReceivedRequest> when, Answer answer) {
        due.add(new Fault(when, act -> answer));
    }

    /** The next such request is acted on, and its reply never arrives. */
    public void loseReply(Predicate<ReceivedRequest> when) {
        due.add(new Fault(when, act -> {
            assertThat(act.get().status()).isLessThan(300);
            return Answer.LOST;
        }));
    }

    /** Someone else gets in just before the next such request. */
    public void precede(Predicate<ReceivedRequest> when, Runnable rival) {
        due.add(new Fault(when, act -> {
            rival.run();
            return act.get();
        }));
    }

    public boolean allHappened() {
        return due.isEmpty();
    }

    public Function<ReceivedRequest, Answer> before(Function<ReceivedRequest, Answer> fake) {
        return asked -> {
            for (Fault fault : List.copyOf(due)) {
                if (fault.when().test(asked) && due.remove(fault)) {
                    return fault.instead().apply(() -> fake.apply(asked));
                }
            }
            return fake.apply(asked);
        };
    }
}
