package dev.tickswap.analyzer.attach;

import static java.util.Objects.requireNonNullElse;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.protocol.Protocol;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Function;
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
    private volatile String sample = "";
    private final ProcessHandle process;
    private final boolean commandKnown;
    private final Connection connection;
    private final Supplier<Path> agentJar;
    private final Consumer<String> notices;
    private @Nullable AgentLink link;

    /** A JVM that can be attached to, with its main class or jar and arguments. */
    public record Listed(long pid, String command) {}

    private TargetJvm(ProcessHandle process, Connection connection, Supplier<Path> agentJar, Consumer<String> notices) {
        this.pid = process.pid();
        this.process = process;
        this.commandKnown = process.info().command().isPresent();
        this.connection = connection;
        this.agentJar = agentJar;
        this.notices = notices;
    }

    /** The other JVMs that this user can see. It attaches to none of them. */
    public static List<Listed> list() {
        return (LinuxProcess.isAvailable() ? LinuxJvm.list() : JdkConnection.list())
                .stream()
                        .filter(jvm -> jvm.pid() != ProcessHandle.current().pid())
                        .sorted(Comparator.comparingLong(Listed::pid))
                        .toList();
    }

    /**
     * Connects to a process, once it is sure that doing so is harmless. The first request loads the agent if need be.
     *
     * @param agentJar gives the agent's absolute path. If there is no such file here, the target must have it
     * @param notices gets sentences about the target, on any thread
     */
    public static TargetJvm connect(long pid, Supplier<Path> agentJar, Consumer<String> notices) {
        if (pid == ProcessHandle.current().pid()) {
            throw new UnusableInputException("process " + pid + " is this command itself");
        }
        ProcessHandle process = ProcessHandle.of(pid)
                .orElseThrow(() -> new UnusableInputException(
                        "there is no process " + pid + "; 'tickswap attach' lists the JVMs that are running"));
        try {
            TargetJvm jvm = new TargetJvm(
                    process,
                    LinuxProcess.isAvailable() ? SocketConnection.open(pid) : new JdkConnection(pid),
                    agentJar,
                    notices);
            try {
                requireRecent(pid, jvm.javaVersion());
                return jvm;
            } catch (IOException | RuntimeException e) {
                jvm.close();
                throw e;
            }
        } catch (AccessDeniedException e) {
            throw new UnusableInputException(
                    "no permission to attach to process " + pid + "; run this command as root or as its user ("
                            + process.info().user().orElse("unknown") + ")",
                    e);
        } catch (IOException e) {
            throw new UnusableInputException(
                    "cannot attach to process " + pid + ": " + (process.isAlive() ? e.getMessage() : "it has ended"),
                    e);
        }
    }

    /** Asked in a way that allocates nothing in the target. Java 8 answers "JDK 8.0_402". */
    private String javaVersion() throws IOException {
        return connection
                .execute("jcmd", "VM.version")
                .lines()
                .filter(line -> line.startsWith("JDK "))
                .map(line -> line.substring("JDK ".length()).replaceFirst("^8\\.", "1.8."))
                .findFirst()
                .orElse("unknown");
    }

    /** {@code version} is as in {@code java.version}: {@code 1.8.0_402} or {@code 11.0.22}. */
    static void requireRecent(long pid, String version) {
        if (version.matches("(\\d|1[0-6])(\\D.*)?")) {
            throw new UnusableInputException("process " + pid + " runs Java " + version
                    + ", and the agent needs 17 or later; nothing was loaded");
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
        Reply reply = send(request);
        if (reply instanceof Reply.Refused refusal) {
            throw refused(refusal.cause());
        }
        return (R) reply;
    }

    private Reply send(Request<?> request) throws IOException {
        if (request instanceof Request.Attach attach) {
            return sendWithConfig(attach.options(), Request.Attach::new);
        } else if (request instanceof Request.Swap swap) {
            return sendWithConfig(
                    swap.options(), options -> new Request.Swap(options, swap.scheduler(), swap.leased()));
        }
        return link().call(request, request instanceof Request.Release ? RELEASE_PATIENCE : PATIENCE);
    }

    /** The config file that the options may name is ours, and the target may not be able to see it. */
    private Reply sendWithConfig(String options, Function<String, Request<?>> request) throws IOException {
        AgentLink agent = link();
        if (Options.parse(options).record() != null
                && LinuxProcess.isAvailable()
                && !LinuxProcess.of(pid).sharesNamespace("mnt")) {
            notices.accept(
                    "process " + pid + " has its own file system, and the path of record= is in there; choose one on a"
                            + " volume that outlives it");
        }
        Path config = Options.configIn(options);
        return config == null
                ? agent.call(request.apply(options), PATIENCE)
                : connection.lend(
                        config, copy -> agent.call(request.apply(Options.withConfig(options, copy)), PATIENCE));
    }

    /** Sets the {@code sample} of the recordings that are started from now on. Empty follows the agent's option. */
    public void setSample(String value) {
        sample = value;
    }

    /** Takes the agent out, and returns what it says of that. It is empty, and nothing is loaded, if there is none. */
    public synchronized Optional<List<String>> detach() throws IOException {
        if (link == null) {
            HeapCheck.requireRoom(pid, connection, HeapCheck.DETACH_BYTES);
            Properties agent = agentProperties();
            if (agent.getProperty(Protocol.VERSION_PROPERTY) == null) {
                return Optional.empty();
            }
            link = linkTo(agent);
        }
        return Optional.of(call(new Request.Detach()).notes());
    }

    Reply.Started startRecording(boolean followed) throws IOException {
        Reply.Started started = call(new Request.StartRecording(followed, sample));
        if (started.installed()) {
            tellOfLoad();
        }
        return started;
    }

    /** Gives notice that a request has installed the agent. */
    public void tellOfLoad() {
        notices.accept("loaded the agent into process " + pid + " with engine=jdk, which only records; it stays"
                + " until 'tickswap detach " + pid + "'");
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
            HeapCheck.requireRoom(pid, connection, HeapCheck.COMMAND_BYTES);
            Properties agent = agentProperties();
            if (agent.getProperty(Protocol.VERSION_PROPERTY) == null) {
                load(agentJar.get());
                agent = agentProperties();
            }
            link = linkTo(agent);
        }
        return link;
    }

    private AgentLink linkTo(Properties agent) throws IOException {
        return new AgentLink(
                connection.socket(socketOf(agent)), notice -> notices.accept("process " + pid + ": " + notice));
    }

    private Path socketOf(Properties agent) {
        String version = agent.getProperty(Protocol.VERSION_PROPERTY);
        String protocol = agent.getProperty(Protocol.NUMBER_PROPERTY, "0");
        String socket = agent.getProperty(Protocol.SOCKET_PROPERTY);
        if (version == null) {
            throw refused("the agent that it loaded does not answer; it may be from another release");
        } else if (!protocol.equals(Protocol.NUMBER)) {
            String own = requireNonNullElse(TargetJvm.class.getPackage().getImplementationVersion(), "unknown");
            throw refused(
                    "its agent is version " + version + " (protocol " + protocol + ") and this command is " + own
                            + " (protocol " + Protocol.NUMBER
                            + "); use the command that came with that agent, or remove that agent by its 'detach' or a restart");
        } else if (socket == null) {
            throw refused("its agent cannot take a command now: " + agent.getProperty(Protocol.FAILURE_PROPERTY));
        }
        return Path.of(socket);
    }

    private void load(Path jar) throws IOException {
        String outcome;
        if (Files.isRegularFile(jar)) {
            outcome = connection.lend(jar, this::loadFrom);
        } else if (connection.files().has(jar)) {
            outcome = loadFrom(jar);
        } else {
            // Checked here because the JVM would complain on the application's stderr.
            throw new UnusableInputException("process " + pid + " cannot see " + jar + ", and nor can this command");
        }
        if (!outcome.equals("return code: 0")) {
            throw new UnusableInputException("process " + pid + " did not load the agent: " + whyNot(outcome, jar));
        }
    }

    /** Returns what the JVM says of it. */
    private String loadFrom(Path inTarget) throws IOException {
        if (inTarget.toString().contains("=")) {
            throw new UnusableInputException("a JVM cannot load an agent from a path with '=' in it (" + inTarget
                    + "); copy the jar elsewhere and name it with --agent");
        }
        try {
            return connection
                    .execute("load", "instrument", "false", inTarget + "=" + Protocol.LISTEN + inTarget)
                    .strip();
        } catch (Connection.RefusedException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private Properties agentProperties() throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(connection.execute("agentProperties")));
        return properties;
    }

    private UnusableInputException refused(String cause) {
        return refused(pid, cause);
    }

    static UnusableInputException refused(long pid, String cause) {
        return new UnusableInputException("process " + pid + " runs on as before: " + cause);
    }

    private static String whyNot(String message, Path jar) {
        if (message.contains("EnableDynamicAgentLoading")) {
            return "it runs with -XX:-EnableDynamicAgentLoading; restart it with -XX:+EnableDynamicAgentLoading"
                    + ", or with the agent on its command line";
        }
        if (message.equals("return code: 100")) {
            return jar + " is not an agent's jar, or that process's user may not read it";
        }
        return message;
    }

    /** Our path to one of the target's folders. They differ when the target is in a container. */
    Path folder(Path inTarget) throws IOException {
        return connection.files().folder(inTarget);
    }

    /** Ends the lease. */
    @Override
    public synchronized void close() throws IOException {
        try (AgentLink closing = link) {
            connection.close();
        }
    }
}
