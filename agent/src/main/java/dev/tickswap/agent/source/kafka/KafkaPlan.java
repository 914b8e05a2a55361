package dev.tickswap.agent.source.kafka;

import dev.tickswap.agent.weave.advice.ClassPlan;
import dev.tickswap.agent.weave.advice.LibraryPlan;
import dev.tickswap.agent.weave.advice.Tap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Where Kafka's {@code SystemTimer} calls {@link KafkaHooks}. */
public final class KafkaPlan implements LibraryPlan {
    private static final String FOLDER = "kafka/server/util/timer/";
    private static final String PLACE = "void addTimerTaskEntry(TimerTaskEntry)";

    @Override
    public Class<?> hooks() {
        return KafkaHooks.class;
    }

    @Override
    public List<ClassPlan> classes() {
        return List.of(
                ClassPlan.of(FOLDER + "SystemTimer")
                        .needs("AtomicInteger taskCounter", "TimingWheel timingWheel", "ExecutorService taskExecutor")
                        .advise("void <init>(String,long,int,long)", Construct.class)
                        .advise(PLACE, Place.class)
                        .advise("boolean advanceClock(long)", AdvanceClock.class)
                        .advise("void close()", Close.class)
                        .tap(Tap.afterCall("boolean TimerTaskEntry.cancelled()", "left")
                                .in(PLACE))
                        .tap(Tap.beforeCall("Future ExecutorService.submit(Runnable)", "submitting")
                                .in(PLACE)),
                ClassPlan.of(FOLDER + "TimerTaskList")
                        .needs("AtomicInteger taskCounter", "TimerTaskEntry root")
                        .advise("void flush(Consumer)", Flush.class)
                        .tap(Tap.beforeCall("int AtomicInteger.decrementAndGet()", "removed")
                                .in("void remove(TimerTaskEntry)")),
                ClassPlan.of(FOLDER + "TimerTaskEntry")
                        .needs("TimerTask timerTask", "long expirationMs", "TimerTaskEntry next"),
                ClassPlan.of(FOLDER + "TimerTask").needs("long delayMs"),
                ClassPlan.of(FOLDER + "TimingWheel")
                        .needs("long tickMs", "TimerTaskList[] buckets", "TimingWheel overflowWheel"));
    }

    static final class Construct {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(
                @Advice.This Object timer,
                @Advice.FieldValue("taskCounter") AtomicInteger counter,
                @Advice.Argument(0) String name) {
            KafkaHooks.created(timer, counter, name);
        }
    }

    /** Both a new timer and one from a bucket that has expired pass here. */
    static final class Place {
        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(
                @Advice.FieldValue("taskCounter") AtomicInteger counter,
                @Advice.Argument(0) Object entry,
                @Advice.Thrown @Nullable Throwable thrown) {
            KafkaHooks.placed(counter, entry, thrown);
        }
    }

    /** The broker calls it several times a second, so this is where a timer that is older than the agent shows itself. */
    static final class AdvanceClock {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object timer, @Advice.FieldValue("taskCounter") AtomicInteger counter) {
            KafkaHooks.advancing(timer, counter);
        }
    }

    static final class Close {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.FieldValue("taskCounter") AtomicInteger counter) {
            KafkaHooks.closing(counter);
        }

        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.FieldValue("taskCounter") AtomicInteger counter) {
            KafkaHooks.closed(counter);
        }
    }

    static final class Flush {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.FieldValue("taskCounter") AtomicInteger counter) {
            KafkaHooks.flushStarts(counter);
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(@Advice.FieldValue("taskCounter") AtomicInteger counter, @Advice.This Object bucket) {
            KafkaHooks.flushEnds(counter, bucket);
        }
    }
}
