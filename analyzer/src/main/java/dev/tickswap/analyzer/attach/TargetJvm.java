package dev.tickswap.analyzer.attach;

import static java.util.Objects.requireNonNullElse;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.protocol.Protocol;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Another JVM on this machine. Call {@link AttachModule#require} before touching this class. */
public final class TargetJvm implements AutoCloseable {
    /** A swap of millions of tasks on a busy machine takes a while. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    /** A target that does not answer must not keep us from exiting. Its agent ends the lease when it can. */
    private static final Duration RELEASE_PATIENCE = Duration.ofSeconds(10);

    private static final long EXIT_POLL_MILLIS = 50;

    private final long pid;
    private final ProcessHandle process;
    private final boolean commandKnown;
    private final VirtualMachine vm;
    private final Supplier<Path> agentJar;
    private final Consumer<String> notices;
    private @Nullable AgentLink link;

    /** A JVM that can be attached to, with its main class or jar and arguments. */
    public record Listed(long pid, String command) {}

    private TargetJvm(ProcessHandle process, VirtualMachine vm, Supplier<Path> agentJar, Consumer<String> notices) {
        this.pid = process.pid();
        this.process = process;
        this.commandKnown = process.info().command().isPresent();
        this.vm = vm;
        this.agentJar = agentJar;
        this.notices = notices;
    }

    /** The other JVMs that this user can see. It attaches to none of them. */
    public static List<Listed> list() {
        return VirtualMachine.list().stream()
                .map(jvm -> new Listed(Long.parseLong(jvm.id()), jvm.displayName()))
                .filter(jvm -> jvm.pid() != ProcessHandle.current().pid())
                .sorted(Comparator.comparingLong(Listed::pid))
                .toList();
    }

    /**
     * Connects to a process, once it is sure that doing so is harmless. The first request loads the agent if need be.
     *
     * @param agentJar gives the agent's absolute path, as the target sees it
     * @param notices gets sentences about the target, on any thread
     */
    public static TargetJvm connect(long pid, Supplier<Path> agentJar, Consumer<String> notices) {
        ProcessHandle process = AttachGuard.check(pid);
        try {
            return new TargetJvm(process, VirtualMachine.attach(Long.toString(pid)), agentJar, notices);
        } catch (AttachNotSupportedException | IOException e) {
            if (String.valueOf(e.getMessage()).contains("does not support the attach mechanism")) {
                throw AttachGuard.attachDisabled(pid);
            }
            throw new UnusableInputException("cannot attach to process " + pid + ": " + e.getMessage(), e);
        }
    }

    public long pid() {
        return pid;
    }

    public boolean exitsWithin(long seconds) throws InterruptedException {
        return exitsWithin(Duration.ofSeconds(seconds));
    }

    /** Whether the process has ended, or does within this time. */
    public boolean exitsWithin(Duration time) throws InterruptedException {
        long deadline = System.nanoTime() + time.toNanos();
        // A process that has ended counts as alive until its parent collects it, but no longer has a command.
        while (process.isAlive() && (!commandKnown || process.info().command().isPresent())) {
            if (System.nanoTime() - deadline >= 0) {
                return false;
            }
            Thread.sleep(EXIT_POLL_MILLIS);
        }
        return true;
    }

    /**
     * Returns when the agent has carried the request out.
     *
     * @throws UnusableInputException if it refused; the target runs on as before
     */
    @SuppressWarnings("unchecked")
    public <R extends Reply> R call(Request<R> request) throws IOException {
        Reply reply = link().call(request, request instanceof Request.Release ? RELEASE_PATIENCE : PATIENCE);
        if (reply instanceof Reply.Refused refusal) {
            throw refused(refusal.cause());
        }
        return (R) reply;
    }

    Reply.Started startRecording(boolean followed) throws IOException {
        Reply.Started started = call(new Request.StartRecording(followed));
        if (started.installed()) {
            notices.accept("loaded the agent into process " + pid + " with engine=jdk, which only records; it stays"
                    + " until the JVM ends");
        }
        return started;
    }

    /** Closing does the same, but this returns only when it is done. */
    synchronized void release(Request.Held what) {
        try {
            if (link != null) {
                call(new Request.Release(what));
            }
        } catch (IOException e) {
            // The lease ends with the connection.
        }
    }

    synchronized AgentLink link() throws IOException {
        if (link == null) {
            Properties agent = vm.getAgentProperties();
            if (agent.getProperty(Protocol.VERSION_PROPERTY) == null) {
                load(agentJar.get());
                agent = vm.getAgentProperties();
            }
            link = new AgentLink(resolve(socketOf(agent)), notice -> notices.accept("process " + pid + ": " + notice));
        }
        return link;
    }

    private Path socketOf(Properties agent) {
        String version = agent.getProperty(Protocol.VERSION_PROPERTY);
        String protocol = agent.getProperty(Protocol.NUMBER_PROPERTY, "0");
        String socket = agent.getProperty(Protocol.SOCKET_PROPERTY);
        if (version == null) {
            throw refused("the agent that it loaded does not answer; it may be from another release");
        } else if (!protocol.equals(Protocol.NUMBER)) {
            String own = requireNonNullElse(TargetJvm.class.getPackage().getImplementationVersion(), "unknown");
            throw refused("its agent is version " + version + " (protocol " + protocol + ") and this command is "
                    + own + " (protocol " + Protocol.NUMBER + "); use the command that came with that agent, or"
                    + " restart the JVM");
        } else if (socket == null) {
            throw refused("its agent cannot take a command now: " + agent.getProperty(Protocol.FAILURE_PROPERTY));
        }
        return Path.of(socket);
    }

    private void load(Path jar) throws IOException {
        if (jar.toString().contains("=")) {
            throw new UnusableInputException("a JVM cannot load an agent from a path with '=' in it (" + jar
                    + "); copy the jar elsewhere and name it with --agent");
        }
        // Checked here because the JVM would complain on the application's stderr.
        if (!Files.isRegularFile(resolve(jar))) {
            throw new UnusableInputException("process " + pid + " cannot see " + jar
                    + "; copy the agent's jar to where it can, and give that path with --agent");
        }
        try {
            vm.loadAgent(jar.toString(), Protocol.LISTEN);
        } catch (AgentLoadException | AgentInitializationException e) {
            throw new UnusableInputException("process " + pid + " did not load the agent: " + whyNot(e, jar), e);
        }
    }

    private UnusableInputException refused(String cause) {
        return new UnusableInputException("process " + pid + " runs on as before: " + cause);
    }

    private static String whyNot(Exception failure, Path jar) {
        String message = String.valueOf(failure.getMessage());
        if (message.contains("EnableDynamicAgentLoading")) {
            return "it runs with -XX:-EnableDynamicAgentLoading; restart it with -XX:+EnableDynamicAgentLoading"
                    + ", or with the agent on its command line";
        }
        if (message.contains("Agent JAR not found")) {
            return jar + " is not an agent's jar, or that process's user may not read it";
        }
        return message;
    }

    /** Where this process finds one of the target's absolute paths. They differ when the target is in a container. */
    public Path resolve(Path inTarget) {
        Path root = Path.of("/proc", Long.toString(pid), "root");
        return Files.isDirectory(root) ? Path.of(root.toString(), inTarget.toString()) : inTarget;
    }

    /** Ends the lease. */
    @Override
    public synchronized void close() throws IOException {
        try (AgentLink closing = link) {
            vm.detach();
        }
    }
}
