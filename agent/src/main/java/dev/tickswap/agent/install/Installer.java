package dev.tickswap.agent.install;

import dev.tickswap.agent.internals.AgentThreads;
import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.internals.Privileged;
import dev.tickswap.agent.internals.Undo;
import dev.tickswap.agent.jfr.Identity;
import dev.tickswap.agent.jfr.Recorder;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.recording.ForeignRecordings;
import dev.tickswap.agent.recording.Recordings;
import dev.tickswap.agent.source.library.Libraries;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.RecordSettings;
import dev.tickswap.core.protocol.Protocol;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the options, weaves, proves that it took, and starts recording. Its caller runs one at a time. */
public final class Installer {
    private static final int WRONG_USAGE = 2;
    private static final int FAILED = 3;

    /** Why weaving failed. It cannot be tried twice in one loader, as the bridges stay defined. */
    private static @Nullable String failure;

    private static @Nullable Requests requests;

    private Installer() {}

    /** Before {@code main}: whatever is wrong goes to stderr, and a wrong option stops the JVM. */
    public static void premain(@Nullable String text, Instrumentation instrumentation) {
        if (ThisJvm.isTickswap()) {
            return;
        }
        if (SchedulerRegistry.current() != null) {
            System.err.println("tickswap: the agent is given twice; only the first one's options apply");
            return;
        }
        try {
            Options options = Options.parse(text);
            if (options.help()) {
                System.out.println(Options.helpText());
                System.exit(0);
            }
            Requests listening = listen(instrumentation);
            if (install(options, instrumentation, false) != null) {
                recordFromTheStart(options, listening);
            } else if (options.strict()) {
                exit(FAILED, failure + "; stopping, as strict is set");
            } else {
                System.err.println("tickswap: " + failure + "; the application runs on the JDK's own timers");
            }
        } catch (OptionException e) {
            exit(WRONG_USAGE, e.getMessage());
        }
    }

    /** In a running JVM, which is never stopped. A tool other than ours may give options, as to {@code attach}. */
    public static void agentmain(@Nullable String text, Instrumentation instrumentation) {
        Requests listening = listen(instrumentation);
        try {
            if (text == null || !text.startsWith(Protocol.LISTEN)) {
                listening.attach(text == null ? "" : text);
            }
        } catch (OptionException e) {
            System.err.println("tickswap: " + e.getMessage());
        }
    }

    /** For someone who runs the jar as a program. */
    public static void usage() {
        System.out.println("This jar is a Java agent. It is given to the application's JVM, and is not run by itself.\n"
                + "To read a recording or to reach a running JVM, use the tickswap command or tickswap.jar.\n\n"
                + Options.helpText());
    }

    /** Null if the JDK's timers cannot be swapped; {@link #failure} then says why. */
    static @Nullable SchedulerRegistry install(Options options, Instrumentation instrumentation, boolean attached) {
        PrintStream stderr = System.err;
        if (failure != null) {
            return null;
        }
        Sources sources = new Sources(options, instrumentation);
        if (sources.failure() != null) {
            failure = "cannot swap the timers of Java " + Runtime.version().feature() + " (" + sources.failure() + ")";
            return null;
        }
        SchedulerRegistry registry = new SchedulerRegistry(options, stderr);
        SchedulerRegistry.use(registry);
        if (Recordings.hasJfr()) {
            Recorder.listen(
                    registry,
                    new Identity(version(), attached, System.currentTimeMillis()),
                    new ForeignRecordings(registry));
        }
        sources.adopt(registry);
        Libraries.watch(options);
        if (options.verbose()) {
            tellOfIdleOptions(registry, stderr);
        }
        return registry;
    }

    static String failure() {
        return String.valueOf(failure);
    }

    static String version() {
        return Objects.requireNonNullElse(Installer.class.getPackage().getImplementationVersion(), "unknown");
    }

    private static Requests listen(Instrumentation instrumentation) {
        if (requests == null) {
            Members.open(instrumentation);
            requests = new Requests(instrumentation);
        }
        return requests;
    }

    /** A recording that cannot be made is no reason to keep a service from starting. */
    private static void recordFromTheStart(Options options, Requests listening) {
        RecordSettings settings = options.record();
        try {
            String remark = settings == null
                    ? null
                    : Privileged.get(() -> listening.recordBeforeMain(settings, options.verbose()));
            if (remark != null) {
                System.err.println("tickswap: " + remark);
            }
        } catch (OptionException e) {
            if (options.strict()) {
                throw e;
            }
            System.err.println("tickswap: " + e.getMessage() + "; the application runs unrecorded");
        }
    }

    private static void tellOfIdleOptions(SchedulerRegistry registry, PrintStream stderr) {
        tell(registry.options().withoutEffect(), stderr);
        if (registry.options().hasRules()) {
            // Only the end of the JVM shows that a rule never matched.
            Thread hook = AgentThreads.create(
                    "tickswap-verbose", () -> tell(registry.options().unmatchedRules(), stderr));
            Runtime.getRuntime().addShutdownHook(hook);
            Undo.atDetach(() -> Runtime.getRuntime().removeShutdownHook(hook));
        }
    }

    private static void tell(List<String> sentences, PrintStream stderr) {
        for (String sentence : sentences) {
            stderr.println("tickswap: " + sentence);
        }
    }

    /** Throwing from premain would add a stack trace and a crash report. */
    private static void exit(int status, @Nullable String message) {
        System.err.println("tickswap: " + message);
        System.exit(status);
    }
}
