package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.recording.Setup;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A scheduler during its time on one engine, as a page names it.
 *
 * @param oneOfSeveral the scheduler also had another engine or policy
 */
record Entry(SchedulerSummary summary, boolean oneOfSeveral) {
    static Stream<Entry> of(SchedulerSummary scheduler) {
        return scheduler.engines().stream()
                .map(summary -> new Entry(summary, scheduler.engines().size() > 1));
    }

    Figures figures() {
        return summary.figures();
    }

    /** Our engine, or else the kind, whose own queue it is. */
    String engine() {
        return summary.swappable() ? summary.setup().engine() : summary.kind();
    }

    /** The options that can tell two entries of one engine apart. */
    List<String> policies() {
        Setup setup = summary.setup();
        List<String> policies = new ArrayList<>();
        if (setup.slots() != null || setup.wake().equals("tick")) {
            policies.add("tick="
                    + (setup.autoTick()
                            ? "auto"
                            : Units.duration(setup.tickNanos()).replace(" ", "")));
        }
        if (setup.wake().equals("tick") || setup.wake().equals("spin")) {
            policies.add("wake=" + setup.wake());
        }
        if (setup.cancel().equals("remove")) {
            policies.add("cancel=remove");
        }
        return policies;
    }

    /** As {@code jobs (wheel)}. */
    String label() {
        Stream<String> policies = oneOfSeveral ? policies().stream() : Stream.of();
        return Names.clipped(summary.name()) + " ("
                + String.join(", ", Stream.concat(Stream.of(engine()), policies).toList()) + ")";
    }
}
