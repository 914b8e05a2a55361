package dev.tickswap.analyzer.recording;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.core.event.Event;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BoundedRecordingIT {
    private static final int MEGABYTE = 1 << 20;

    @TempDir
    Path folder;

    /** Adds and cancels timers in batches until JFR has dropped its first chunk, and prints how many. */
    public static final class Writer {
        public static void main(String[] args) throws InterruptedException {
            File repository = new File(System.getProperty("jdk.jfr.repository"));
            File firstChunk =
                    Arrays.stream(repository.listFiles()).sorted().findFirst().orElseThrow();
            var pool = new ScheduledThreadPoolExecutor(1);
            pool.setRemoveOnCancelPolicy(true);
            long added = 0;
            // 400 batches stay under the 12 MB at which JFR would end a chunk by itself.
            for (int batch = 0; firstChunk.exists() && batch < 400; batch++) {
                for (int index = Integer.parseInt(args[0]); index > 0; index--, added++) {
                    pool.schedule(() -> {}, 1, HOURS).cancel(false);
                }
                Thread.sleep(100);
            }
            pool.shutdown();
            System.out.print(firstChunk.exists() ? "the first chunk was never dropped" : added);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void keepsTheNewestThatFitsTheSize(Jdk jdk) throws Exception {
        assertThat(Files.size(assertKeepsOnlyTheNewest(jdk, "record-max-size=1MB", 500)))
                .isLessThanOrEqualTo(MEGABYTE);
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void dropsWhatIsTooOldEvenInAQuietJvm(Jdk jdk) throws Exception {
        assertKeepsOnlyTheNewest(jdk, "record-max-age=1s", 1);
    }

    private Path assertKeepsOnlyTheNewest(Jdk jdk, String bound, int perBatch) throws Exception {
        Path file = folder.resolve("run.jfr");
        String out = Fork.java(jdk, Jars.agent(bound + ",record=" + file), Fork.program(Writer.class), perBatch)
                .succeededQuietly()
                .out();
        assertThat(out).containsOnlyDigits();
        long added = Long.parseLong(out);
        List<Event> events = new ArrayList<>();
        Recordings.one(file).read(events::add);
        assertThat(events.stream().filter(Event.Add.class::isInstance).count()).isLessThan(added);
        assertThat(events)
                .anyMatch(event ->
                        event instanceof Event.Stats stats && stats.totals().added() == added);
        return file;
    }
}
