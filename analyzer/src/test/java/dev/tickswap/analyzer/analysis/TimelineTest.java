package dev.tickswap.analyzer.analysis;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.analysis.scheduler.Labels;
import dev.tickswap.analyzer.recording.Span;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final Span FIRST = new Span(100 * SECOND, 110 * SECOND);

    /** The slice in which the second JVM is paused, a second after its start. */
    private static Slice pause(Span second) {
        return Sums.mergeBy(
                        Sums.all(List.of(FIRST, second), own -> slices(own, second)), Slice::offsetNanos, Slice::merge)
                .stream()
                .filter(slice -> slice.pauseNanos() > 0)
                .findFirst()
                .orElseThrow();
    }

    private static List<Slice> slices(Span own, Span second) {
        Window window = new Window(own.fromNanos(), own.fromNanos(), own.toNanos(), own);
        Timeline timeline = new Timeline(window, Timeline.Axis.among(List.of(FIRST, second), own));
        if (own.equals(second)) {
            timeline.paused(own.fromNanos() + SECOND, own.fromNanos() + SECOND + MS);
        }
        return timeline.slices(new Labels(window, "", "", "", Map.of()));
    }

    @Test
    void jvmsFromOneTimeShareTheClock() {
        Slice pause = pause(new Span(104 * SECOND, 114 * SECOND));

        assertThat(pause.timeNanos()).hasValue(105 * SECOND);
        assertThat(pause.offsetNanos()).isEqualTo(5 * SECOND);
    }

    @Test
    void jvmsFromDifferentTimesEachCountFromTheirOwnStart() {
        Slice pause = pause(new Span(900 * SECOND, 910 * SECOND));

        assertThat(pause.timeNanos()).isEmpty();
        assertThat(pause.offsetNanos()).isEqualTo(SECOND);
    }
}
