package dev.tickswap.analyzer;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.tickswap.testing.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import jdk.jfr.consumer.RecordingFile;

/**
 * Times the shipped {@code report} against a loop that only parses the same recording. Each is a whole JVM with a 256
 * MB heap. After {@code mvn package}, from the project's root:
 *
 * <pre>java -Dtickswap.root=. -cp analyzer/target/test-classes dev.tickswap.analyzer.ReportBenchmark [EVENTS...]</pre>
 */
public final class ReportBenchmark {
    private static final int ROUNDS = 3;
    private static final String HEAP = "-Xmx256m";
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private ReportBenchmark() {}

    public static void main(String[] args) throws Exception {
        System.out.println("    events      MB  bare loop  report  speed of report");
        for (String events : args.length > 0 ? args : new String[] {"5000000", "20000000"}) {
            Path recording = Files.createTempFile("tickswap-benchmark", ".jfr");
            try {
                java(Jars.agent("strict=true,record=" + recording), "-cp", CLASS_PATH, Traffic.class.getName(), events);
                measure(recording, events);
            } finally {
                Files.deleteIfExists(recording);
            }
        }
    }

    private static void measure(Path recording, String events) throws Exception {
        String file = recording.toString();
        var bare = new double[ROUNDS];
        var report = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            bare[round] = java(HEAP, "-cp", CLASS_PATH, BareLoop.class.getName(), file, events);
            report[round] = java(HEAP, "-jar", Jars.ANALYZER.toString(), "report", file, "--fail-if", "warnings>0");
        }
        System.out.printf(
                Locale.ROOT,
                "%,10d  %6d  %7.2f s  %4.2f s  %.2fx%n",
                Long.parseLong(events),
                Files.size(recording) >> 20,
                median(bare),
                median(report),
                median(bare) / median(report));
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    /** Runs a JVM, which must succeed, and returns how many seconds it took. */
    private static double java(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(arguments));
        long startNanos = System.nanoTime();
        int status = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .waitFor();
        if (status != 0) {
            throw new IllegalStateException(command + " ended with status " + status);
        }
        return (System.nanoTime() - startNanos) / 1e9;
    }

    /** Makes so many events: each timer is added, and then half are cancelled and half fire. */
    static final class Traffic {
        private static final int PAIRS_PER_BATCH = 2_500;

        public static void main(String[] args) throws InterruptedException {
            var random = new Random(1);
            var pool = new ScheduledThreadPoolExecutor(1);
            pool.setRemoveOnCancelPolicy(true);
            for (long events = 0; events < Long.parseLong(args[0]); events += 4 * PAIRS_PER_BATCH) {
                var fired = new CountDownLatch(PAIRS_PER_BATCH);
                for (int i = 0; i < PAIRS_PER_BATCH; i++) {
                    pool.schedule(() -> {}, random.nextInt(60, 600), SECONDS).cancel(false);
                    pool.schedule(fired::countDown, random.nextInt(5_000), MICROSECONDS);
                }
                fired.await();
            }
            pool.shutdown();
        }

        private Traffic() {}
    }

    static final class BareLoop {
        public static void main(String[] args) throws IOException {
            long events = 0;
            try (var recording = new RecordingFile(Path.of(args[0]))) {
                for (; recording.hasMoreEvents(); events++) {
                    recording.readEvent();
                }
            }
            if (events < Long.parseLong(args[1])) {
                throw new IllegalStateException("the recording holds only " + events + " events");
            }
        }

        private BareLoop() {}
    }
}
