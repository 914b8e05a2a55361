package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.agentless.AgentlessReport;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The gates of {@code report} on a recording without the agent. One on a figure or rule that it lacks must not pass. */
final class AgentlessGates {
    private static final FailIf<AgentlessReport> NAMES = new FailIf<AgentlessReport>()
            .duration(
                    "gc.pause",
                    report -> Stream.of(report.gcPauseNanos()
                            .orElseThrow(
                                    () -> new FailIf.NothingToMeasure("the JDK's collector events were not recorded"))))
            .number("warnings", report -> Stream.of(report.warnings().size()))
            .choice(
                    "finding",
                    AgentlessReport.RULES,
                    report -> report.findings().stream().map(Finding::rule))
            .scale(
                    "severity",
                    Stream.of(Severity.values()).map(Severity::label).toList(),
                    report -> report.findings().stream()
                            .map(finding -> finding.severity().label()));

    private AgentlessGates() {}

    /** Takes expressions that {@link ReportGates} has accepted. */
    static int exitStatus(CommandLine command, List<String> expressions, AgentlessReport report) {
        List<Integer> statuses = new ArrayList<>();
        for (String expression : expressions) {
            try {
                statuses.add(NAMES.parse(command, List.of(expression)).exitStatus(report));
            } catch (ParameterException unknownHere) {
                command.getErr()
                        .println("tickswap: --fail-if " + Terminal.safe(expression.strip())
                                + " has nothing to measure: the recording was made without the agent");
                statuses.add(Tickswap.UNUSABLE_INPUT);
            }
        }
        return Stream.of(Tickswap.GATE_HELD, Tickswap.UNUSABLE_INPUT)
                .filter(statuses::contains)
                .findFirst()
                .orElse(Tickswap.DONE);
    }
}
