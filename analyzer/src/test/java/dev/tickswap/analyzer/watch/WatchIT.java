package dev.tickswap.analyzer.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.attach.Target;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WatchIT {
    private static final String RECORDING = "tickswap-watch-";

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void printsPlainTablesIntoAPipeAndLeavesNoRecording(Jdk jdk) throws Exception {
        try (Fork target = Target.start(jdk, Jars.agent("engine=heap"))) {
            Target.tell(target, "stick");
            try (Fork watch = watch(target, "-n", "2")) {
                String out = watch.finish().succeededQuietly().out();
                assertThat(out.lines().filter(line -> line.startsWith("SCHEDULER")))
                        .hasSize(2);
                assertThat(out)
                        .doesNotContain("\033")
                        .contains(": 3 schedulers")
                        .containsPattern("old-timer +heap +6 +0% +0 +[1-9][\\d,.]* +\\d")
                        .containsPattern("old-pool +heap +[56] +0% +0 +[1-9][\\d,.]* +\\d")
                        .containsPattern("stuck-pool .* in Target.Stuck");
            }
            assertThat(recordings(target)).doesNotContain(RECORDING);
            target.send("exit");
            assertThat(target.finish().succeededQuietly().out().lines()).containsExactly("did start", "did stick");
        }
    }

    @Test
    void writesAnObjectALineWithTheFiguresOfEachEngine(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("watch.jsonl");
        try (Fork target = Target.start(Jdk.current(), Jars.agent("engine=heap"));
                Fork watch = watch(target, "-o", file.toString())) {
            awaitLine(file, "old-timer");
            Fork.java(
                            Jdk.current(),
                            "-jar",
                            Jars.ANALYZER,
                            "swap",
                            target.process().pid(),
                            "timer-engine=tree")
                    .succeeded();
            int swapped = awaitLine(file, "tree");
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> Files.readAllLines(file).size() > swapped);
            target.send("exit");
            assertThat(watch.finish().succeeded().out()).isEmpty();
            assertThat(new ObjectMapper()
                            .readTree(Files.readAllLines(file).get(swapped))
                            .get("schedulers"))
                    .allMatch(entry -> entry.at("/skew/count").asLong() > 0)
                    .extracting(entry -> entry.get("name").asText() + " "
                            + entry.get("engine").asText() + " " + entry.get("current"))
                    .containsExactlyInAnyOrder("old-pool heap true", "old-timer tree true", "old-timer heap false");
        }
    }

    /** Returns how many lines there are once one has this text. */
    private static int awaitLine(Path file, String text) throws Exception {
        await().atMost(Duration.ofMinutes(2))
                .until(() -> Files.exists(file) && Files.readString(file).contains(text));
        return Files.readAllLines(file).size();
    }

    @Test
    void leavesNoRecordingHoweverItEnds() throws Exception {
        try (Fork target = Target.start(Jdk.current(), Jars.agent(""))) {
            try (Fork terminated = watch(target)) {
                terminated.awaitOutput("SCHEDULER");
                assertThat(recordings(target)).contains(RECORDING);
                terminated.process().destroy();
                terminated.finish();
                awaitNoRecording(target);
            }
            try (Fork killed = watch(target)) {
                killed.awaitOutput("SCHEDULER");
                killed.process().destroyForcibly();
                awaitNoRecording(target);
            }
            Process piped = new ProcessBuilder(command(target)).start();
            try {
                try (var reader = new BufferedReader(new InputStreamReader(piped.getInputStream(), UTF_8))) {
                    assertThat(reader.readLine()).contains("2 schedulers");
                }
                assertThat(piped.onExit())
                        .succeedsWithin(Duration.ofMinutes(2))
                        .extracting(Process::exitValue)
                        .isEqualTo(0);
                assertThat(recordings(target)).doesNotContain(RECORDING);
            } finally {
                piped.destroyForcibly();
            }
        }
    }

    @Test
    void loadsTheAgentAndFollowsItUntilItsJvmExits() throws Exception {
        try (Fork target = Target.start(Jdk.current())) {
            try (Fork watch = watch(target)) {
                watch.awaitOutput("old-pool");
                target.send("exit");
                assertThat(watch.finish().succeeded().err()).contains("loaded the agent", "has exited");
            }
        }
    }

    private static List<String> command(Fork target) {
        return List.of(
                Jdk.current().tool("java"),
                "-jar",
                Jars.ANALYZER.toString(),
                "watch",
                Long.toString(target.process().pid()),
                "--interval=1s");
    }

    private static Fork watch(Fork target, String... options) throws Exception {
        List<String> command = command(target);
        return Fork.startJava(Jdk.current(), command.subList(1, command.size()), List.of(options));
    }

    private static void awaitNoRecording(Fork target) {
        await().atMost(Duration.ofMinutes(2)).until(() -> !recordings(target).contains(RECORDING));
    }

    private static String recordings(Fork target) throws Exception {
        return Target.jcmd(target, "JFR.check");
    }
}
