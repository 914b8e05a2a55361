package dev.tickswap.analyzer.render;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.queue.CallCosts;
import dev.tickswap.analyzer.analysis.queue.Cascades;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.task.Period;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.Coverage;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Findings;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A report as JSON. Every key is spelled out here, so that renaming a record's component breaks no script. */
public final class ReportJson {
    private ReportJson() {}

    public static String render(Report report) {
        return Json.write(tree(report));
    }

    static ObjectNode tree(Report report) {
        Analysis analysis = report.analysis();
        ObjectNode root = Json.document();
        report.diagnosis().forEach(root.putArray("diagnosis")::add);
        root.put("durationNanos", analysis.durationNanos());
        figures(root, analysis.overall());
        figures(root.putObject("allKinds"), analysis.allKinds());
        root.put("swappableShare", analysis.swappableShare());
        root.putObject("filter")
                .put("scheduler", orNull(analysis.focus().scheduler()))
                .put("task", orNull(analysis.focus().task()))
                .put("kind", orNull(analysis.focus().kindNames()));
        coverage(root.putObject("coverage"), report.coverage());
        each(root.putArray("schedulers"), analysis.entries(), ReportJson::scheduler);
        root.putPOJO("engineChanges", new ReportTables(analysis).engineChanges().json());
        root.putPOJO("waitingTasks", new ReportTables(analysis).waitingTasks().json());
        each(
                root.putArray("unseen"),
                analysis.unseen(),
                (entry, unseen) -> entry.put("name", unseen.name()).put("evidence", unseen.evidence()));
        each(root.putArray("jvms"), analysis.jvms(), ReportJson::jvm);
        each(root.putArray("findings"), report.listedFindings(), ReportJson::finding);
        report.warnings().forEach(root.putArray("warnings")::add);
        analysis.notes().forEach(root.putArray("notes")::add);
        return root;
    }

    private static void coverage(ObjectNode node, Coverage coverage) {
        node.put("agent", true)
                .put("summary", coverage.statement())
                .put("from", coverage.from().toString())
                .put("until", coverage.until().toString())
                .put("earlierDeathsUnknown", coverage.attached());
        Sums.each(coverage.kinds(), Object::toString).forEach(node.putArray("kinds")::add);
        coverage.unseen().forEach(node.putArray("unseen")::add);
        List<String> unchecked = coverage.uncheckedRules();
        Findings.NAMES.stream().filter(rule -> !unchecked.contains(rule)).forEach(node.putArray("rulesChecked")::add);
        unchecked.forEach(node.putArray("rulesNotChecked")::add);
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    private static <T> void each(ArrayNode array, List<T> items, BiConsumer<ObjectNode, T> writer) {
        items.forEach(item -> writer.accept(array.addObject(), item));
    }

    private static void figures(ObjectNode node, Figures figures) {
        node.put("sample", figures.sample()).put("estimated", figures.estimated());
        totals(node.putObject("totals"), figures.totals());
        totals(node.putObject("beforeRecording"), figures.beforeRecording());
        distribution(node.putObject("skew"), figures.skew());
        distribution(node.putObject("run"), figures.run());
        causes(node, figures.causes());
        cascade(node.putObject("cascade"), figures.cascade(), figures.movesPerTimer());
        node.putObject("queue")
                .put("peak", figures.queue().peak())
                .put("last", figures.queue().last())
                .put("peakCancelled", figures.queue().peakCancelled());
        callCost(node.putObject("callCost"), figures.callCost());
        causes(
                node.putObject("outsideSample")
                        .put("fires", figures.outsideSample().fires()),
                figures.outsideSample().causes());
        each(node.putArray("worstFires"), figures.worstFires(), ReportJson::fire);
    }

    private static void callCost(ObjectNode node, CallCosts costs) {
        node.put("calls", costs.calls()).put("perCallNanos", costs.perCallNanos());
        distribution(node.putObject("schedule"), costs.schedule());
        distribution(node.putObject("cancel"), costs.cancel());
    }

    private static void totals(ObjectNode node, Totals totals) {
        node.put("added", totals.added())
                .put("fired", totals.fired())
                .put("cancelled", totals.cancelled())
                .put("failed", totals.failed())
                .put("rejected", totals.rejected())
                .put("wakeups", totals.wakeups())
                .put("lockWaits", totals.lockWaits())
                .put("lockWaitNanos", totals.lockWaitNanos());
    }

    private static void distribution(ObjectNode node, Distribution values) {
        node.put("count", values.count())
                .put("minNanos", values.minNanos())
                .put("p50Nanos", values.p50Nanos())
                .put("p99Nanos", values.p99Nanos())
                .put("p999Nanos", values.p999Nanos())
                .put("maxNanos", values.maxNanos())
                .put("totalNanos", values.totalNanos());
    }

    private static void causes(ObjectNode parent, Causes causes) {
        ObjectNode node = parent.putObject("causeNanos");
        for (Cause cause : Cause.values()) {
            node.put(cause.key(), causes.nanos(cause));
        }
    }

    private static void cascade(ObjectNode node, Cascades cascades, double movesPerTimer) {
        distribution(node, cascades.time());
        node.put("moved", cascades.moved()).put("maxMoved", cascades.maxMoved()).put("movesPerTimer", movesPerTimer);
        node.putPOJO("levels", ReportTables.cascades(cascades).json());
    }

    private static void fire(ObjectNode node, LateFire fire) {
        node.put("time", Clock.instant(fire.timeNanos()))
                .put("offsetNanos", fire.offsetNanos())
                .put("host", fire.host())
                .put("jvm", fire.jvm())
                .put("scheduler", fire.scheduler())
                .put("task", fire.task())
                .put("skewNanos", fire.skewNanos())
                .put("blockedBy", fire.blockedBy());
        causes(node, fire.causes());
    }

    private static void scheduler(ObjectNode node, SchedulerSummary scheduler) {
        Setup setup = scheduler.setup();
        node.put("name", scheduler.name())
                .put("kind", scheduler.kind().toString())
                .put("engine", setup.engine())
                .put("requestedEngine", setup.requestedEngine())
                .put("engineReason", setup.engineReason())
                .put("createdAt", scheduler.createdAt())
                .put("instances", scheduler.instances())
                .put("createdBeforeRecording", scheduler.createdBeforeRecording())
                .put("current", scheduler.current())
                .put("fromOffsetNanos", scheduler.tenure().fromOffsetNanos())
                .put("untilOffsetNanos", scheduler.tenure().untilOffsetNanos())
                .put("durationNanos", scheduler.tenure().durationNanos());
        scheduler.states().forEach(node.putObject("states")::put);
        node.putObject("settings")
                .put("tickNanos", setup.tickNanos())
                .put("autoTick", setup.autoTick())
                .put("slots", setup.slots())
                .put("wake", setup.wake())
                .put("cancel", setup.cancel())
                .put("timerClock", setup.timerClock())
                .put("removeOnCancel", setup.removeOnCancel());
        figures(node, scheduler.figures());
        each(node.putArray("tasks"), scheduler.tasks(), ReportJson::task);
    }

    private static void task(ObjectNode node, TaskSummary task) {
        node.put("name", task.name()).put("site", task.site());
        node.putObject("totals")
                .put("added", task.added())
                .put("fired", task.fired())
                .put("cancelled", task.cancelled())
                .put("failed", task.failed());
        distribution(node.putObject("skew"), task.skew());
        distribution(node.putObject("run"), task.run());
        causes(node, task.causes());
        causes(
                node.putObject("outsideSample")
                        .put("fires", task.outsideSample().fires()),
                task.outsideSample().causes());
        Period period = task.period();
        if (period == null) {
            node.putNull("period");
        } else {
            node.putObject("period")
                    .put("askedNanos", period.askedNanos())
                    .put("realNanos", period.realNanos())
                    .put("fixedRate", period.fixedRate());
        }
        each(
                node.putArray("blockedBy"),
                task.blockers(),
                (entry, blocker) -> entry.put("task", blocker.task())
                        .put("fires", blocker.fires())
                        .put("totalNanos", blocker.totalNanos())
                        .put("maxNanos", blocker.maxNanos()));
    }

    private static void jvm(ObjectNode node, Jvm jvm) {
        node.put("source", jvm.source())
                .put("host", jvm.host())
                .put("pid", jvm.pid())
                .put("javaVersion", jvm.javaVersion())
                .put("collector", jvm.collector())
                .put("agentVersion", jvm.agentVersion())
                .put("options", jvm.options())
                .put("attached", jvm.attached())
                .put("start", jvm.start().toString())
                .put("durationNanos", jvm.durationNanos())
                .put("cpuNanos", jvm.cpuNanos())
                .put("pauseNanos", jvm.pauses().totalNanos())
                .put("gcPauseNanos", jvm.pauses().gcNanos())
                .put("stallNanos", jvm.stalls().totalNanos())
                .put("formatVersion", jvm.formatVersion())
                .put("lostReports", jvm.lostReports());
        totals(node.putObject("totals"), jvm.overallTotals());
        distribution(node.putObject("skew"), jvm.overallSkew());
    }

    public static void finding(ObjectNode node, Finding finding) {
        node.put("rule", finding.rule())
                .put("severity", finding.severity().label())
                .put("scheduler", finding.scheduler())
                .put("message", finding.message())
                .put("advice", finding.advice())
                .put("firstTime", Clock.instant(finding.seen().fromNanos()))
                .put("lastTime", Clock.instant(finding.seen().toNanos()));
        finding.stack().forEach(node.putArray("stack")::add);
        each(node.putArray("consequences"), finding.consequences(), ReportJson::finding);
    }
}
