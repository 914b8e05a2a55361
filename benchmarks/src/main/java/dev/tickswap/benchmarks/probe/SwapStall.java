package dev.tickswap.benchmarks.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickswap.benchmarks.jmh.Timers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Has the shipped {@code swap} command move a million timers from the JDK's queue to the wheel, the heap and back, while a
 * thread schedules and cancels. Prints, in nanoseconds, the longest hold of the lock and that thread's longest call. Give
 * the JVM a young generation that needs no collection.
 */
public final class SwapStall {
    private static final int PENDING = 1_000_000;
    private static final Runnable TASK = Thread::onSpinWait;
    private static final Pattern STALL = Pattern.compile("\"longestStallNanos\"\\s*:\\s*(\\d+)");

    private SwapStall() {}

    public static void main(String[] args) throws IOException {
        Timers timers = Timers.named(args[0]);
        SplittableRandom random = new SplittableRandom(1);
        for (int index = 0; index < PENDING; index++) {
            timers.schedule(TASK, TimeUnit.MINUTES.toNanos(5) + random.nextLong(TimeUnit.MINUTES.toNanos(5)));
        }
        timers.cancel(timers.schedule(TASK, TimeUnit.MINUTES.toNanos(1)));
        long longestHold = 0;
        long longestCall = 0;
        for (String engine : List.of("wheel", "heap", "jdk")) {
            Process swap = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-jar",
                            "analyzer/target/tickswap.jar",
                            "swap",
                            Long.toString(ProcessHandle.current().pid()),
                            "engine=" + engine,
                            "--format=json")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            while (swap.isAlive()) {
                long start = System.nanoTime();
                timers.cancel(timers.schedule(TASK, TimeUnit.MINUTES.toNanos(1)));
                longestCall = Math.max(longestCall, System.nanoTime() - start);
                LockSupport.parkNanos(100_000);
            }
            String reply = new String(swap.getInputStream().readAllBytes(), UTF_8);
            Matcher stall = STALL.matcher(reply);
            if (!reply.contains("\"moved\"") || !stall.find()) {
                throw new IllegalStateException("nothing moved: " + reply);
            }
            longestHold = Math.max(longestHold, Long.parseLong(stall.group(1)));
        }
        Numbers.finish((double) longestHold, (double) longestCall);
    }
}
