package dev.tickswap.agent.source.kafka;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
import static dev.tickswap.agent.weave.Step.NULL;
import static dev.tickswap.agent.weave.Step.THIS;
import static dev.tickswap.agent.weave.Step.argument;
import static dev.tickswap.agent.weave.Step.field;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryPlan;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassPlan;
import dev.tickswap.agent.weave.Step;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Where Kafka's {@code SystemTimer} calls {@link KafkaHooks}. */
public final class KafkaPlan implements LibraryPlan {
    private static final String FOLDER = "kafka/server/util/timer/";
    private static final Step COUNTER = field("AtomicInteger taskCounter");

    /** Both a new timer and one from a bucket that has expired pass here. */
    private static final String PLACE = "void addTimerTaskEntry(TimerTaskEntry)";

    private static final long ADVANCED_WITHIN_NANOS = 300_000_000;
    private static final String FLUSH = "void flush(Consumer)";

    @Override
    public Bridge bridge() throws ReflectiveOperationException {
        return Bridge.forLibrary(KafkaHooks.class);
    }

    @Override
    public void adoptExisting() {
        Set<Object> timers = LiveThreads.ownersOf("kafka.server.util.timer.SystemTimer");
        if (timers.isEmpty()) {
            // A timer in a static field shows itself when its clock is next advanced, which Kafka does every 200 ms.
            LockSupport.parkNanos(ADVANCED_WITHIN_NANOS);
        }
        for (Object timer : timers) {
            KafkaHooks.advancing(
                    timer, (AtomicInteger) LibraryField.ofObject("taskCounter").read(timer));
        }
    }

    @Override
    public List<ClassPlan> classes() {
        return List.of(
                ClassPlan.of(FOLDER + "SystemTimer", "TimingWheel timingWheel", "ExecutorService taskExecutor")
                        .with(
                                beforeReturn(
                                        "<init>(String,long,int,long)", THIS, COUNTER, argument(0), hook("created")),
                                afterCall(
                                                PLACE,
                                                "boolean TimerTaskEntry.cancelled()",
                                                COPY,
                                                COUNTER,
                                                argument(0),
                                                hook("left"))
                                        .single(),
                                beforeCall(
                                                PLACE,
                                                "ExecutorService.submit(Runnable)",
                                                COUNTER,
                                                argument(0),
                                                hook("submitting"))
                                        .single(),
                                beforeReturn(PLACE, NULL, COUNTER, argument(0), hook("placed")),
                                onEscape(PLACE, COPY, COUNTER, argument(0), hook("placed")),
                                // The broker calls it several times a second, so a timer that is older than the agent
                                // shows itself here.
                                atEntry("advanceClock(long)", THIS, COUNTER, hook("advancing")),
                                atEntry("close()", COUNTER, hook("closing")),
                                beforeReturn("close()", COUNTER, hook("closed"))),
                ClassPlan.of(FOLDER + "TimerTaskList", "TimerTaskEntry root")
                        .with(
                                atEntry(FLUSH, COUNTER, hook("flushStarts")),
                                beforeReturn(FLUSH, COUNTER, THIS, hook("flushEnds")),
                                onEscape(FLUSH, COUNTER, THIS, hook("flushEnds")),
                                beforeCall(
                                                "remove(TimerTaskEntry)",
                                                "AtomicInteger.decrementAndGet()",
                                                COPY,
                                                argument(0),
                                                hook("removed"))
                                        .single()),
                ClassPlan.of(
                        FOLDER + "TimerTaskEntry", "TimerTask timerTask", "long expirationMs", "TimerTaskEntry next"),
                ClassPlan.of(FOLDER + "TimerTask", "long delayMs"),
                ClassPlan.of(
                        FOLDER + "TimingWheel", "long tickMs", "TimerTaskList[] buckets", "TimingWheel overflowWheel"));
    }
}
