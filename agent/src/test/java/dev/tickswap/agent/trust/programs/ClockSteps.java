package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Steps the wall clock an hour ahead and back again under libfaketime, and prints what each variant's timers did. */
public final class ClockSteps {
    private static final List<String> TASKS = List.of("probe", "marker", "date", "delay", "rate");
    /** Spent only on seeing that something does not happen. */
    private static final long QUIET_MILLIS = 200;

    private final String variant;
    private final boolean monotonic;
    private final List<String> runs = new CopyOnWriteArrayList<>();
    private final AtomicInteger beats = new AtomicInteger();
    private final CountDownLatch stepped = new CountDownLatch(1);
    private final StringBuilder outcome = new StringBuilder();
    private Timer timer;
    private Timer heartbeat;
    private int beatsAtStep;

    private ClockSteps(String variant) {
        this.variant = variant;
        this.monotonic = variant.endsWith("monotonic");
    }

    public static void main(String[] variants) throws Exception {
        Checks.failFast();
        List<ClockSteps> all = Stream.of(variants).map(ClockSteps::new).toList();

        all.forEach(ClockSteps::sleepBeforeStepAhead);
        setOffset(3_600);
        all.forEach(each -> each.timer.schedule(each.task("probe"), 0));
        Thread.sleep(QUIET_MILLIS);
        all.forEach(ClockSteps::observeStepAhead);

        all.forEach(ClockSteps::scheduleBeforeStepBack);
        setOffset(0);
        all.forEach(ClockSteps::resume);
        all.forEach(ClockSteps::observeStepBack);
    }

    private void sleepBeforeStepAhead() {
        timer = Schedulers.timer(variant, "ahead");
        timer.schedule(task("delay"), MINUTES.toMillis(30));
        timer.schedule(task("date"), new Date(System.currentTimeMillis() + MINUTES.toMillis(30)));
        timer.scheduleAtFixedRate(task("rate"), MINUTES.toMillis(9), MINUTES.toMillis(10));
        // A wake-up may still be pending for those three, but not once this has run.
        timer.schedule(task("settled"), 0);
        await(() -> runs.contains("settled") && Checks.isWaiting(variant + "-ahead"), variant + " sleeps");
        runs.clear();
    }

    /** The JDK's thread sleeps through a step, and wakes only for a task that is earlier than all the others. */
    private void observeStepAhead() {
        if (monotonic) {
            await(() -> runs.contains("probe"), variant + " runs a new task after a step ahead");
        }
        outcome.append(runs.isEmpty() ? "ahead: asleep" : "ahead: awake");
        timer.schedule(task("earliest"), new Date(0));
        await(() -> runs.contains("probe"), variant + " wakes for an earlier task");
        outcome.append(", then ").append(finish());
    }

    private void scheduleBeforeStepBack() {
        heartbeat = Schedulers.timer(variant, "heartbeat");
        heartbeat.schedule(new Action(beats::incrementAndGet), 0, 20);
        await(() -> beats.get() > 0, variant + " beats");
        timer = Schedulers.timer(variant, "back");
        // Holds the thread, so that nothing runs before the step however slow the machine is.
        timer.schedule(new Action(this::awaitStep), 0);
        timer.schedule(task("delay"), 50);
        timer.schedule(task("date"), new Date(System.currentTimeMillis() + 50));
    }

    private void resume() {
        beatsAtStep = beats.get();
        stepped.countDown();
        timer.schedule(task("marker"), QUIET_MILLIS);
    }

    private void observeStepBack() {
        await(() -> runs.contains("marker"), variant + " runs a new task after a step back");
        if (monotonic) {
            await(() -> beats.get() > beatsAtStep + 1, variant + " keeps beating");
        }
        heartbeat.cancel();
        System.out.println(outcome + "; back: " + finish() + ", heartbeat "
                + (beats.get() > beatsAtStep + 1 ? "goes on" : "stalls"));
    }

    /** Ends the timer, and counts what it ran. */
    private List<String> finish() {
        timer.cancel();
        List<String> counts = TASKS.stream()
                .filter(runs::contains)
                .map(name -> name + "=" + Collections.frequency(runs, name))
                .toList();
        runs.clear();
        return counts;
    }

    private void awaitStep() {
        try {
            stepped.await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private TimerTask task(String name) {
        return new Action(() -> runs.add(name));
    }

    private static void setOffset(int seconds) throws IOException {
        Path file = Path.of(System.getenv("FAKETIME_TIMESTAMP_FILE"));
        // Renamed into place, as libfaketime reads the file at every look at the clock.
        Path next = Files.writeString(file.resolveSibling("next-offset"), "+" + seconds + "\n");
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
