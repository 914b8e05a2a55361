package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.text.Names;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some of the names that a {@link Focus} was tried on. */
public record Alternatives(boolean schedulerMatched, List<String> schedulers, List<String> tasks) {
    private static final int SHOWN = 6;

    static Alternatives merge(List<Alternatives> parts) {
        return new Alternatives(
                parts.stream().anyMatch(Alternatives::schedulerMatched),
                some(Sums.all(parts, Alternatives::schedulers).stream()),
                some(Sums.all(parts, Alternatives::tasks).stream()));
    }

    private static List<String> some(Stream<String> names) {
        return names.distinct().limit(SHOWN + 1).toList();
    }

    /** Says which half of the focus matched nothing, and what there is. */
    public String whyNothingMatches(Focus focus) {
        if (!schedulerMatched && focus.narrowsSchedulers()) {
            String ofKind = focus.kinds().isEmpty() ? "" : " of the kind " + focus.kindNames();
            return (focus.scheduler().isEmpty()
                            ? "no scheduler is" + ofKind
                            : "no scheduler" + ofKind + " has \"" + focus.scheduler()
                                    + "\" in its name or creation site")
                    + "; "
                    + (schedulers.isEmpty()
                            ? "none was recorded"
                            : "there are " + list(Sums.each(schedulers, Names::quoted)));
        }
        return "no recorded task" + (focus.narrowsSchedulers() ? " of those schedulers" : "") + " has \""
                + focus.task() + "\" in its name; "
                + (tasks.isEmpty() ? "none was recorded" : "there are " + list(Sums.each(tasks, Names::brief)));
    }

    private static String list(List<String> names) {
        return names.stream().limit(SHOWN).collect(Collectors.joining(", "))
                + (names.size() > SHOWN ? " and more" : "");
    }
}
