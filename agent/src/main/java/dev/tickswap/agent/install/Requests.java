package dev.tickswap.agent.install;

import dev.tickswap.agent.command.Doorbell;
import dev.tickswap.agent.command.Lease;
import dev.tickswap.agent.internals.HeapRoom;
import dev.tickswap.agent.jfr.OwnRecording;
import dev.tickswap.agent.listing.TaskLister;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.recording.Recordings;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.RecordSettings;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.SwapReply;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out what commands ask of a running JVM. Nothing is printed or stopped there. */
final class Requests implements Doorbell.Handler {
    private final Instrumentation instrumentation;
    private final Doorbell doorbell;
    private boolean detaching;
    private boolean attached;
    private @Nullable Swapper swapper;
    private @Nullable Recordings recordings;
    /** The last that {@code record} started. */
    private @Nullable RecordOption recorded;

    /** Commands can reach the JVM from here on. */
    Requests(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
        doorbell = new Doorbell(Installer.version(), this);
        doorbell.install();
    }

    @Override
    public synchronized Reply answer(Request<?> request, Lease lease) {
        if (request instanceof Request.Detach) {
            return detach();
        }
        requireNotDetaching();
        if (request instanceof Request.Attach attach) {
            return new Reply.Notes(attach(attach.options()));
        } else if (request instanceof Request.Swap swap) {
            return swap(swap, lease);
        } else if (request instanceof Request.StartRecording start) {
            return startRecording(start, lease);
        } else if (request instanceof Request.Tasks) {
            SchedulerRegistry registry = SchedulerRegistry.current();
            return TaskLister.list(
                    registry == null ? load(Options.parseForAttach("")) : registry, registry == null, attached);
        } else if (request instanceof Request.Expect expect) {
            lease.hold(Request.Held.SERIES, recordings().expect(expect.recordings(), expect.eachMillis()));
        } else if (request instanceof Request.Release release) {
            lease.release(release.what());
        } else if (request instanceof Request.StopRecording
                && lease.held(Request.Held.RECORDING) instanceof LeasedRecording recording) {
            recording.stopAndSend();
        }
        return new Reply.Notes(List.of());
    }

    /** It runs to its end whatever becomes of the command. */
    private Reply.Notes detach() {
        List<String> said = new ArrayList<>(List.of(Detach.handBack()));
        detaching = true;
        if (recordings != null) {
            RecordOption running = recorded != null && recorded.isRunning() ? recorded : null;
            recordings.endAll();
            if (running != null) {
                said.add("The recording into " + running.path() + " has ended.");
            }
        }
        said.addAll(Detach.takeOut());
        doorbell.uninstall();
        Detach.releaseLoader();
        return new Reply.Notes(said);
    }

    private void requireNotDetaching() {
        if (detaching) {
            throw new OptionException("a detach has begun there; finish it with 'tickswap detach "
                    + ProcessHandle.current().pid() + "'");
        }
    }

    /** Returns a sentence for stderr, if there is anything to say. */
    synchronized @Nullable String recordBeforeMain(RecordSettings settings, boolean verbose) {
        RecordOption option = new RecordOption(settings, recordings(), true);
        if (option.isUnwanted()) {
            return verbose
                    ? "this JVM is one of the JDK's tools, so it leaves " + option.path() + " alone and is not recorded"
                    : null;
        }
        return start(option);
    }

    synchronized List<String> attach(String text) {
        requireNotDetaching();
        Options options = Options.parse(text);
        if (options.help()) {
            throw new OptionException(
                    "help loads nothing; to see the options, run java -javaagent:tickswap-agent.jar=help");
        }
        RecordOption file = recordOption(options);
        List<String> said = new ArrayList<>();
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry == null) {
            options = Options.parseForAttach(text);
            registry = load(options);
            said.add("the agent is loaded, and new schedulers get " + options.forNewSchedulers() + ".");
            said.add(existing(registry, options));
            said.addAll(options.withoutEffect());
        } else {
            said.add("the agent was loaded already, and keeps its options: new schedulers get "
                    + registry.options().forNewSchedulers() + ".");
            String ignored = options.ignoredBy(registry.options(), true);
            if (!ignored.isEmpty()) {
                said.add("This attach ignored " + ignored + ". To change an engine or a policy, use " + swapCommand()
                        + ".");
            }
        }
        RecordOption earlier = recorded;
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

    private Reply.Started startRecording(Request.StartRecording request, Lease lease) {
        Recordings owner = recordings();
        owner.requireRoom();
        boolean loads = SchedulerRegistry.current() == null;
        if (loads) {
            load(Options.parseForAttach(""));
        }
        HeapRoom.require("a recording", HeapRoom.START_BYTES / 2);
        long nowMillis = System.currentTimeMillis();
        LeasedRecording.start(owner, lease, request);
        return new Reply.Started(owner.repository(), loads, OwnRecording.privateTypes(), nowMillis);
    }

    private SwapReply swap(Request.Swap request, Lease lease) {
        Options change = Options.parseForSwap(request.options());
        RecordOption file = recordOption(change);
        List<String> notes = new ArrayList<>();
        SchedulerRegistry registry = SchedulerRegistry.current();
        boolean loads = registry == null;
        if (registry == null) {
            registry = load(change.jvmOptionsOnly());
            notes.add("The agent was loaded for this swap, and stays until a detach.");
        }
        String ignored = change.ignoredBy(registry.options(), false);
        if (!ignored.isEmpty()) {
            notes.add(ignored + " has no effect, as it can be set only when the agent is loaded.");
        }
        if (swapper == null) {
            swapper = new Swapper(registry);
        }
        Swapper.Plan plan;
        try {
            plan = swapper.plan(request, change, lease);
        } catch (OptionException e) {
            throw loads ? new OptionException(e.getMessage() + ". The agent is now loaded, and swaps nothing") : e;
        }
        // First, so that the recording has the move.
        if (file != null) {
            record(file, notes);
        }
        return swapper.carryOut(plan, lease, notes);
    }

    private Recordings recordings() {
        if (recordings == null) {
            recordings = new Recordings();
        }
        return recordings;
    }

    private @Nullable RecordOption recordOption(Options options) {
        RecordSettings settings = options.record();
        return settings == null ? null : new RecordOption(settings, recordings(), false);
    }

    private @Nullable String start(RecordOption option) {
        String loss = option.start();
        recorded = option;
        return loss;
    }

    private SchedulerRegistry load(Options options) {
        HeapRoom.require("loading the agent", HeapRoom.START_BYTES + Sources.bytesToAdopt(options));
        SchedulerRegistry registry = Installer.install(options, instrumentation, true);
        if (registry == null) {
            throw new OptionException(Installer.failure());
        }
        attached = true;
        return registry;
    }

    /** Starts a recording unless the agent has one running, and says which it is. */
    private void record(@Nullable RecordOption wanted, List<String> said) {
        RecordOption earlier = recorded;
        if (earlier != null && earlier.isRunning()) {
            said.add("A recording is running already, and the agent writes it to " + earlier.path() + " at exit.");
            if (wanted != null && !wanted.path().equals(earlier.path())) {
                said.add("Nothing goes to " + wanted.path() + ". To change the file, run 'jcmd "
                        + ProcessHandle.current().pid() + " JFR.stop name=tickswap' first.");
            }
        } else if (wanted != null) {
            HeapRoom.require("a recording", HeapRoom.START_BYTES / 2);
            String loss = start(wanted);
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
