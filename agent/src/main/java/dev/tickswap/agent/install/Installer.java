package dev.tickswap.agent.install;

import dev.tickswap.agent.config.OptionException;
import dev.tickswap.agent.config.Options;
import dev.tickswap.agent.config.RecordSettings;
import dev.tickswap.agent.config.SchedulerKind;
import dev.tickswap.agent.internals.AgentProperties;
import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.jfr.Identity;
import dev.tickswap.agent.jfr.Recorder;
import dev.tickswap.agent.probe.SchedulerRegistry;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the options, weaves, proves that it took, and starts recording. Its caller runs one at a time. */
public final class Installer {
    private static final int WRONG_USAGE = 2;
    private static final int FAILED = 3;

    private static boolean installed;
    /** Why weaving failed. It cannot be tried twice, as the bridge classes stay defined. */
    private static @Nullable String failure;

    private static @Nullable RecordFile recording;

    private Installer() {}

    /** Before {@code main}: whatever is wrong goes to stderr, and a wrong option stops the JVM. */
    public static void premain(@Nullable String text, Instrumentation instrumentation) {
        if (installed) {
            System.err.println("tickswap: the agent is given twice; only the first one's options apply");
            return;
        }
        try {
            Options options = Options.parse(text);
            if (options.help()) {
                System.out.println(Options.helpText());
                System.exit(0);
            }
            RecordSettings record = options.record();
            RecordFile file = record == null ? null : RecordFile.check(record, true);
            if (install(options, instrumentation, false)) {
                start(file);
            } else if (options.strict()) {
                exit(FAILED, failure + "; stopping, as strict is set");
            } else {
                System.err.println("tickswap: " + failure + "; the application runs on the JDK's own timers");
            }
        } catch (OptionException e) {
            exit(WRONG_USAGE, e.getMessage());
        }
    }

    /** In a running JVM: nothing is printed or stopped, and the outcome waits in an agent property. */
    public static void agentmain(@Nullable String text, Instrumentation instrumentation) {
        Members.open(instrumentation);
        String outcome;
        try {
            outcome = attach(Options.parse(text), instrumentation);
        } catch (OptionException e) {
            outcome = "error: " + e.getMessage();
        }
        AgentProperties.set("tickswap.attach", outcome);
    }

    private static String attach(Options options, Instrumentation instrumentation) {
        if (options.help()) {
            return "error: help loads nothing; to see the options, run java -javaagent:tickswap-agent.jar=help";
        }
        RecordSettings record = options.record();
        RecordFile file = record == null ? null : RecordFile.check(record, false);
        String outcome = "ok: the agent was loaded already, and keeps its options";
        if (!installed) {
            if (!install(options, instrumentation, true)) {
                return "error: " + failure;
            }
            outcome = "ok: the agent is loaded; new schedulers get the engine, and existing ones are recorded as jdk";
        }
        if (recording == null) {
            start(file);
        }
        return recording == null ? outcome : outcome + "; it writes " + recording.path() + " at exit";
    }

    /** Returns false if the JDK's timers cannot be swapped. */
    private static boolean install(Options options, Instrumentation instrumentation, boolean attached) {
        PrintStream stderr = System.err;
        if (failure != null) {
            return false;
        }
        Members.open(instrumentation);
        Sources sources = new Sources(options, instrumentation);
        for (Map.Entry<SchedulerKind, String> failed : sources.failures().entrySet()) {
            if (failed.getKey().isSwappable()) {
                failure = "cannot swap the timers of Java " + Runtime.version().feature() + " (" + failed.getValue()
                        + ")";
                return false;
            }
        }
        installed = true;
        SchedulerRegistry registry = new SchedulerRegistry(options, stderr);
        SchedulerRegistry.use(registry);
        String version = Objects.requireNonNullElse(Installer.class.getPackage().getImplementationVersion(), "unknown");
        AgentProperties.set("tickswap.agent", version);
        if (RecordFile.hasJfr()) {
            Recorder.listen(
                    registry, new Identity(version, options.withoutPaths(), attached, System.currentTimeMillis()));
        }
        sources.adopt(registry);
        return true;
    }

    private static void start(@Nullable RecordFile file) {
        if (file != null) {
            file.start();
            recording = file;
        }
    }

    /** Throwing from premain would add a stack trace and a crash report. */
    private static void exit(int status, @Nullable String message) {
        System.err.println("tickswap: " + message);
        System.exit(status);
    }
}
