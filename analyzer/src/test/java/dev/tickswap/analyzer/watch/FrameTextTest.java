package dev.tickswap.analyzer.watch;

import static dev.tickswap.analyzer.watch.Samples.MS;
import static dev.tickswap.analyzer.watch.Samples.WHEEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FrameTextTest {
    private static final Event.Stats.Run RUN = new Event.Stats.Run("com.example.Jobs.sweep", 1, 400 * MS, "pool-1");

    @Test
    void aRowHoldsEveryFigure() {
        assertThat(FrameText.whole(42, frame(1, "pool", WHEEL), Integer.MAX_VALUE)
                        .get(2)
                        .split(" {2,}", -1))
                .containsExactly(
                        "pool", "wheel", "200", "25%", "12,000", "0.5", "1 ms", "9 ms", "2 ms", "400 ms in Jobs.sweep");
    }

    @Test
    void estimatesAndAnEngineThatWasNotAskedForAreMarked() {
        var setup = Events.setup("jdk", "wheel", "older than the agent", MS, null, "exact", "keep", "wall", 100, false);
        assertThat(FrameText.whole(42, frame(1, "pool", setup), Integer.MAX_VALUE)
                        .get(2))
                .contains("jdk*", "~1 ms", "~9 ms");
    }

    @Test
    void aFrameFitsAnyTerminal() {
        Frame frame = frame(30, "a-long-name-".repeat(10), WHEEL);
        for (int width = 1; width < 200; width += 6) {
            for (int height = 1; height < 70; height += 4) {
                int columns = width;
                assertThat(FrameText.fitted(42, frame, width, height))
                        .hasSizeBetween(1, height)
                        .allMatch(line -> line.length() <= columns);
            }
        }
    }

    @Test
    void eightyColumnsLoseNoFigureAndSayWhatIsLeftOut() {
        assertThat(String.join("\n", FrameText.fitted(42, frame(30, "x".repeat(90) + "-7", WHEEL), 79, 23)))
                .contains("xx-7", "2 ms", "400 ms in Jobs.sweep")
                .endsWith("and 20 more");
    }

    @Test
    void aNarrowTerminalGivesUpWholeColumnsAndKeepsTheSlowFires() {
        Frame frame = frame(1, "a-long-name-".repeat(3), WHEEL);
        assertThat(FrameText.fitted(42, frame, 63, 20).get(1).split(" +", -1))
                .containsExactly("SCHEDULER", "ENGINE", "DEPTH", "CANC", "ADDS/S", "FIRES/S", "SKEW-P99");
        for (int width = 22; width < 120; width += 3) {
            assertThat(FrameText.fitted(42, frame, width, 20).get(2))
                    .as("at %d", width)
                    .contains("9 ms");
            assertThat(FrameText.whole(42, frame, width).get(1)).contains("P99");
        }
    }

    @Test
    void anEarlierEngineHasARowThatSaysWhatWasDifferent() {
        var removing = Events.setup("wheel", "wheel", null, MS, "256/64", "exact", "remove", "wall", 1, false);
        var now = new Frame.Row(
                Samples.stats(0, 1, "pool", "running", 0, removing, null),
                Double.NaN,
                Double.NaN,
                0,
                0,
                0,
                0,
                false,
                frame(1, "pool", WHEEL).rows(),
                List.of());
        List<String> lines = FrameText.whole(42, new Frame(0, List.of(now)), Integer.MAX_VALUE);
        assertThat(lines.get(0)).endsWith("1 scheduler");
        assertThat(lines.get(2)).matches("pool +wheel +200 +25%( +-){5}");
        assertThat(lines.get(3)).matches("pool +wheel .* 9 ms .*\\(until [\\d:]+, cancel=keep\\)");
    }

    @Test
    void aKindThatHasNoEngineIsNamedInstead() {
        var row =
                new Frame.Row(Samples.of("netty-wheel", 0, 0, "own", 0), 1, 1, 0, 0, 0, 0, false, List.of(), List.of());
        assertThat(FrameText.whole(42, new Frame(0, List.of(row)), 200).get(2)).matches("pool +netty-wheel .*");
    }

    @Test
    void aNameCannotSteerTheTerminal() {
        Frame frame = frame(1, "\033[2J\n", WHEEL);
        assertThat(FrameText.whole(42, frame, Integer.MAX_VALUE)).hasSize(3).noneMatch(line -> line.contains("\033"));
        assertThat(FrameText.fitted(42, frame, 200, 20)).hasSize(3).noneMatch(line -> line.contains("\033"));
    }

    private static Frame frame(int rows, String name, Setup setup) {
        var row = new Frame.Row(
                Samples.stats(0, 1, name, "running", 0, setup, RUN),
                12_000,
                0.5,
                1,
                MS,
                9 * MS,
                2 * MS,
                setup.sample() > 1,
                List.of(),
                List.of());
        return new Frame(0, List.copyOf(Collections.nCopies(rows, row)));
    }
}
