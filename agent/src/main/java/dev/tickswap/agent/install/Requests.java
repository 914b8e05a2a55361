package dev.tickswap.agent.install;

import dev.tickswap.agent.internals.AgentProperties;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.RecordSettings;
import dev.tickswap.core.config.SwapReply;
import dev.tickswap.core.config.SwapRequest;
import java.lang.instrument.Instrumentation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers what commands ask of a running JVM: an attach, or a {@link SwapRequest}. Nothing is printed, thrown or
 * stopped there. Its caller runs one at a time.
 */
final class Requests {
    /** A command reads its answer at once, so only others that run at the same moment come between. */
    private static final int ANSWERS_KEPT = 8;

    private static final Deque<String> ANSWERED = new ArrayDeque<>();

    private static @Nullable Swapper swapper;

    private Requests() {}

    static void answer(String argument, Instrumentation instrumentation) {
        SwapRequest request = SwapRequest.decode(argument);
        String answer;
        try {
            answer = "ok: "
                    + (request == null
                            ? String.join("\n", attach(Options.parse(argument), instrumentation))
                            : swap(request, instrumentation).encode());
        } catch (OptionException e) {
            answer = "error: " + e.getMessage();
        } catch (RuntimeException | Error e) {
            answer = "error: the agent failed with " + e;
        }
        String property = SwapRequest.answerProperty(argument);
        AgentProperties.set(property, answer);
        ANSWERED.remove(property);
        ANSWERED.add(property);
        if (ANSWERED.size() > ANSWERS_KEPT) {
            AgentProperties.remove(ANSWERED.remove());
        }
        if (request == null) {
            // Where the first release's command looks, and it prints one line.
            AgentProperties.set("tickswap.attach", answer.replace('\n', ' '));
        }
    }

    private static List<String> attach(Options options, Instrumentation instrumentation) {
        if (options.help()) {
            throw new OptionException(
                    "help loads nothing; to see the options, run java -javaagent:tickswap-agent.jar=help");
        }
        RecordFile file = recordFile(options);
        List<String> said = new ArrayList<>();
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry == null) {
            registry = load(options, instrumentation);
            said.add("the agent is loaded, and new schedulers get " + options.forNewSchedulers() + ".");
            said.add(existing(registry, options));
            said.addAll(options.withoutEffect());
        } else {
            said.add("the agent was loaded already, and keeps its options: new schedulers get "
                    + registry.options().forNewSchedulers() + ".");
            String ignored = options.beyond(registry.options(), true);
            if (!ignored.isEmpty()) {
                said.add("This attach ignored " + ignored + ". To change an engine or a policy, use " + swapCommand()
                        + ".");
            }
        }
        RecordFile earlier = Installer.recording();
        if (earlier != null && !earlier.isRunning()) {
            said.add("The recording into " + earlier.path() + " has been stopped.");
        }
        if (file != null || (earlier != null && earlier.isRunning())) {
            record(file, said);
        } else {
            said.add("The agent is writing no recording; record=FILE starts one.");
        }
        return said;
    }

    private static String existing(SchedulerRegistry registry, Options options) {
        int count = 0;
        for (SchedulerProbe probe : registry.sweep()) {
            count += probe.kind().isSwappable() ? 1 : 0;
        }
        return "The executors and Timers that exist (" + count + " found) keep the JDK's queue, and are recorded as jdk"
                + (options.forNewSchedulers().equals("engine=jdk") ? "." : "; " + swapCommand() + " moves them.");
    }

    private static SwapReply swap(SwapRequest request, Instrumentation instrumentation) {
        if (request.options().isEmpty()) {
            return swapper == null ? new SwapReply(List.of(), 0, List.of()) : swapper.release(request);
        }
        SwapRequest.check(request.options());
        Options change = Options.parse(request.options());
        RecordFile file = recordFile(change);
        List<String> notes = new ArrayList<>();
        SchedulerRegistry registry = SchedulerRegistry.current();
        boolean loads = registry == null;
        if (registry == null) {
            registry = load(change.recordingOnly(), instrumentation);
            notes.add("The agent was loaded for this swap, and stays until the JVM ends.");
        }
        String ignored = change.beyond(registry.options(), false);
        if (!ignored.isEmpty()) {
            notes.add(ignored + " has no effect, as it can be set only when the agent is loaded.");
        }
        if (swapper == null) {
            swapper = new Swapper(registry);
        }
        Swapper running = swapper;
        synchronized (running) {
            Swapper.Plan plan;
            try {
                plan = running.plan(request, change);
            } catch (OptionException e) {
                throw loads ? new OptionException(e.getMessage() + ". The agent is now loaded, and swaps nothing") : e;
            }
            // First, so that the recording has the move.
            if (file != null) {
                record(file, notes);
            }
            return running.carryOut(plan, notes);
        }
    }

    private static @Nullable RecordFile recordFile(Options options) {
        RecordSettings record = options.record();
        return record == null ? null : RecordFile.check(record, false);
    }

    private static SchedulerRegistry load(Options options, Instrumentation instrumentation) {
        SchedulerRegistry registry = Installer.install(options, instrumentation, true);
        if (registry == null) {
            throw new OptionException(Installer.failure());
        }
        return registry;
    }

    /** Starts a recording unless the agent has one running, and says which it is. */
    private static void record(@Nullable RecordFile wanted, List<String> said) {
        RecordFile earlier = Installer.recording();
        if (earlier != null && earlier.isRunning()) {
            said.add("A recording is running already, and the agent writes it to " + earlier.path() + " at exit.");
            if (wanted != null && !wanted.path().equals(earlier.path())) {
                said.add("Nothing goes to " + wanted.path() + ". To change the file, run 'jcmd "
                        + ProcessHandle.current().pid() + " JFR.stop name=tickswap' first.");
            }
        } else if (wanted != null) {
            String loss = Installer.start(wanted);
            said.add("A recording has started, and the agent writes it to " + wanted.path() + " at exit.");
            if (loss != null) {
                said.add("To make room, " + loss + ".");
            }
        }
    }

    private static String swapCommand() {
        return "'tickswap swap " + ProcessHandle.current().pid() + " OPTIONS'";
    }
}
