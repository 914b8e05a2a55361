package dev.tickswap.analyzer.agentless;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.Focus;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that {@code report} shows of recordings that were made without the agent. */
public final class AgentlessReport {
    /** The rules that such a recording can be checked against. */
    public static final List<String> RULES = Rules.NAMES;

    static final String NOT_SHOWN = "deadlines, how late each task ran, counts of adds, fires and cancels, queue depth,"
            + " failed and rejected tasks, and schedulers other than ScheduledThreadPoolExecutor and Timer";
    static final String REMEDY = "To record these on Java 17 or later, run tickswap report --pid PID, or start the JVM"
            + " with -javaagent:tickswap-agent.jar=record=FILE.";

    /** One fault in many schedulers from one factory is listed for the worst few. */
    private static final int MAX_ALIKE = 3;

    private static final Comparator<Finding> GRAVEST_FIRST = Comparator.comparing(Finding::severity)
            .reversed()
            .thenComparingInt(finding -> RULES.indexOf(finding.rule()))
            .thenComparingLong(finding -> -finding.extent());

    /** A scheduler, and the recording that it is in. */
    record Row(String source, Scheduler scheduler) {}

    final Focus focus;
    final List<Jvm> jvms = new ArrayList<>();
    /** The most held first. */
    final List<Row> rows = new ArrayList<>();
    /** The gravest first. */
    final List<Finding> found = new ArrayList<>();

    private final List<String> warnings = new ArrayList<>();

    private AgentlessReport(Focus focus) {
        this.focus = focus;
    }

    /**
     * Reads recordings of which none has the agent's events.
     *
     * @param progress told how many more bytes have been read
     * @throws UnusableInputException if none shows any thread, or the focus matches nothing
     */
    public static AgentlessReport read(Recordings recordings, Focus focus, LongConsumer progress) {
        AgentlessReport report = new AgentlessReport(focus);
        report.warnings.addAll(recordings.warnings());
        List<String> problems = new ArrayList<>();
        for (Recording recording : recordings.all()) {
            try {
                report.add(recording, recordings.all().size() > 1, progress);
            } catch (UnusableInputException e) {
                problems.add(e.getMessage());
            }
        }
        if (report.jvms.isEmpty()) {
            throw Recordings.noneUsable(problems);
        }
        if (focus.narrows() && report.rows.isEmpty()) {
            throw new UnusableInputException("the recording shows no " + focus.describe() + "; without the agent, a"
                    + " scheduler is named after its threads, and a task is known only if it held one");
        }
        problems.forEach(problem -> report.warnings.add(problem + " (left out)"));
        report.sort();
        return report;
    }

    private void add(Recording recording, boolean oneOfSeveral, LongConsumer progress) {
        ThreadPass pass =
                new ThreadPass(recording.startNanos(), recording.isStretch() ? recording.span() : Span.ALWAYS);
        List<String> incomplete = recording.readWithoutAgent(ThreadDecoder::decoders, pass, progress);
        if (!pass.sawThreads()) {
            throw new UnusableInputException(
                    recording.source() + " was recorded without the tickswap agent, and without"
                            + " the JDK's events about threads; start the JVM with -javaagent:tickswap-agent.jar=record=FILE");
        }
        Jvm jvm = pass.finish(recording.source());
        jvms.add(jvm);
        warnings.addAll(incomplete);
        if (jvm.overflowed()) {
            warnings.add(jvm.source() + " has more than " + Units.count(Workers.MAX, "scheduler thread")
                    + " at a time; the others are left out");
        }
        List<Scheduler> matching =
                jvm.schedulers().stream().filter(one -> one.matches(focus)).toList();
        matching.forEach(scheduler -> rows.add(new Row(jvm.source(), scheduler)));
        Rules.check(jvm, matching)
                .filter(one -> one.tasks().stream().allMatch(focus::matchesTask))
                .forEach(one -> found.add(one.withPrefix(oneOfSeveral ? "In " + jvm.source() + ": " : "")));
    }

    private void sort() {
        rows.sort(Comparator.comparingLong((Row row) -> -row.scheduler().heldNanos())
                .thenComparingLong(row -> -row.scheduler().overslept().count()));
        found.sort(GRAVEST_FIRST);
        Map<List<String>, Integer> alike = new HashMap<>();
        found.removeIf(one -> alike.merge(List.of(one.rule(), one.subject()), 1, Integer::sum) > MAX_ALIKE);
    }

    public List<Finding> findings() {
        return List.copyOf(found);
    }

    /** Takes findings out, once the report has been shown, so that no gate counts them. */
    public void ignore(Predicate<Finding> ignored) {
        found.removeIf(ignored);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Empty if the collector's pauses were not recorded. */
    public OptionalLong gcPauseNanos() {
        return jvms.stream().allMatch(jvm -> jvm.settings().records("jdk.GCPhasePause"))
                ? OptionalLong.of(jvms.stream()
                        .mapToLong(jvm -> jvm.collections().totalNanos())
                        .sum())
                : OptionalLong.empty();
    }

    List<String> diagnosis() {
        List<String> alarms = findings().stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .map(Finding::headline)
                .limit(2)
                .toList();
        String calm = rows.isEmpty()
                ? "No thread of a ScheduledThreadPoolExecutor or a Timer shows in it."
                : "What it shows of the schedulers' threads calls for no warning.";
        return Stream.concat(
                        Stream.of("This is a reduced report: the recording was made without the agent."),
                        alarms.isEmpty() ? Stream.of(calm) : alarms.stream())
                .toList();
    }

    /** What the settings of these recordings hide, in sentences. */
    List<String> limits() {
        return jvms.stream().flatMap(AgentlessReport::limits).distinct().toList();
    }

    private static Stream<String> limits(Jvm jvm) {
        List<String> limits = new ArrayList<>();
        if (jvm.settings().thresholdNanos() > 0) {
            limits.add("Waits under " + Units.duration(jvm.settings().thresholdNanos()) + " were not recorded.");
        }
        List<String> off = Settings.NEEDED.stream()
                .filter(type -> !jvm.settings().records(type))
                .toList();
        if (!off.isEmpty()) {
            limits.add("Its settings left out " + String.join(", ", off) + ", or their stacks.");
        }
        if (!jvm.endsWithDump()) {
            limits.add("It does not end with a thread dump, so a task that is blocked for good, or a thread that never"
                    + " woke, may be missing.");
        }
        return limits.stream();
    }

    String title() {
        return jvms.size() == 1 ? jvms.get(0).source() : Units.count(jvms.size(), "JVM");
    }

    long durationNanos() {
        return jvms.stream().mapToLong(Jvm::durationNanos).max().orElseThrow();
    }
}
