package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.config.SwapReply;
import dev.tickswap.core.config.SwapRequest;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Another JVM on this machine. Call {@link AttachModule#require} before touching this class. */
public final class TargetJvm implements AutoCloseable {
    /** HotSpot drops a request whose argument is longer, with no explanation. */
    private static final int MAX_ARGUMENT_BYTES = 1024;

    private static final long EXIT_POLL_MILLIS = 50;

    private final long pid;
    private final ProcessHandle process;
    private final boolean commandKnown;
    private final VirtualMachine vm;

    /** A JVM that can be attached to, with its main class or jar and arguments. */
    public record Listed(long pid, String command) {}

    private TargetJvm(ProcessHandle process, VirtualMachine vm) {
        this.pid = process.pid();
        this.process = process;
        this.commandKnown = process.info().command().isPresent();
        this.vm = vm;
    }

    /** The other JVMs that this user can see. It attaches to none of them. */
    public static List<Listed> list() {
        return VirtualMachine.list().stream()
                .map(jvm -> new Listed(Long.parseLong(jvm.id()), jvm.displayName()))
                .filter(jvm -> jvm.pid() != ProcessHandle.current().pid())
                .sorted(Comparator.comparingLong(Listed::pid))
                .toList();
    }

    /** Connects to a process, once it is sure that doing so is harmless. */
    public static TargetJvm connect(long pid) {
        ProcessHandle process = AttachGuard.check(pid);
        try {
            return new TargetJvm(process, VirtualMachine.attach(Long.toString(pid)));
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
     * Loads the agent, and returns what it says of the outcome.
     *
     * @param jar the agent's absolute path, as the target sees it
     * @throws UnusableInputException if it was not loaded or refused the options; the target runs on
     */
    public String loadAgent(Path jar, String options) throws IOException {
        Properties answers = load(jar, options);
        // The first release has one property for every answer.
        return accepted(
                answers.getProperty(SwapRequest.answerProperty(options), answers.getProperty("tickswap.attach", "")),
                jar + " gave no answer");
    }

    /** Loads the agent, so that it only records, unless the JVM has it. Returns whether it did. */
    public boolean loadAgentIfMissing(Path jar) throws IOException {
        boolean missing = !hasAgent();
        if (missing) {
            loadAgent(jar, "engine=jdk");
        }
        return missing;
    }

    /**
     * Moves schedulers, after loading the agent if need be, and returns when they have moved.
     *
     * @throws UnusableInputException if the request was refused; no scheduler has changed
     */
    public SwapReply swap(Path jar, SwapRequest request) throws IOException {
        Properties agent = vm.getAgentProperties();
        String tooOld = "its agent is from another release, which this command cannot ask for a swap, and a JVM keeps"
                + " the agent that it loaded first; restart it with the agent that came with this command";
        if (agent.containsKey("tickswap.agent")
                && !SwapRequest.PROTOCOL.equals(agent.getProperty(SwapRequest.PROTOCOL_PROPERTY))) {
            throw refused(tooOld);
        }
        String argument = request.encode();
        return SwapReply.decode(
                accepted(load(jar, argument).getProperty(SwapRequest.answerProperty(argument), ""), tooOld));
    }

    /** Returns the agent properties, which hold the answer. */
    private Properties load(Path jar, String options) throws IOException {
        if (jar.toString().contains("=")) {
            throw new UnusableInputException("a JVM cannot load an agent from a path with '=' in it (" + jar
                    + "); copy the jar elsewhere and name it with --agent");
        }
        if ((jar + "=" + options).getBytes(UTF_8).length > MAX_ARGUMENT_BYTES) {
            throw new UnusableInputException("the agent's path and options are over the JVM's limit of "
                    + MAX_ARGUMENT_BYTES + " bytes; put the options in a file and pass config=FILE");
        }
        // Checked here because the JVM would complain on the application's stderr.
        if (!Files.isRegularFile(resolve(jar))) {
            throw new UnusableInputException("process " + pid + " cannot see " + jar
                    + "; copy the agent's jar to where it can, and give that path with --agent");
        }
        try {
            vm.loadAgent(jar.toString(), options);
        } catch (AgentLoadException | AgentInitializationException e) {
            throw new UnusableInputException("process " + pid + " did not load the agent: " + whyNot(e, jar), e);
        }
        return vm.getAgentProperties();
    }

    private String accepted(String answer, String ifNone) {
        if (answer.startsWith("ok: ")) {
            return answer.substring("ok: ".length());
        }
        throw refused(answer.isEmpty() ? ifNone : answer.replaceFirst("^error: ", ""));
    }

    private UnusableInputException refused(String cause) {
        return new UnusableInputException("process " + pid + " runs on as before: " + cause);
    }

    private String whyNot(Exception failure, Path jar) throws IOException {
        String message = String.valueOf(failure.getMessage());
        if (message.contains("EnableDynamicAgentLoading")) {
            return "it runs with -XX:-EnableDynamicAgentLoading; restart it with -XX:+EnableDynamicAgentLoading"
                    + (hasAgent()
                            ? ", which even a JVM that has the agent needs for this"
                            : ", or with the agent on its command line");
        }
        if (message.contains("Agent JAR not found")) {
            return jar + " is not an agent's jar, or that process's user may not read it";
        }
        return message;
    }

    /** Whether the agent is installed, from the command line or by attach. */
    public boolean hasAgent() throws IOException {
        return vm.getAgentProperties().containsKey("tickswap.agent");
    }

    public @Nullable String systemProperty(String name) throws IOException {
        return vm.getSystemProperties().getProperty(name);
    }

    /** Where this process finds one of the target's absolute paths. They differ when the target is in a container. */
    public Path resolve(Path inTarget) {
        Path root = Path.of("/proc", Long.toString(pid), "root");
        return Files.isDirectory(root) ? Path.of(root.toString(), inTarget.toString()) : inTarget;
    }

    /**
     * Runs a diagnostic command as {@code jcmd} does, and returns its output.
     *
     * <p>The method is internal, and exported to us by the jar's manifest. The public way is JMX, which would leave a
     * listening port and its threads in the application for good.
     */
    public String jcmd(String command) throws IOException {
        try (InputStream reply = (InputStream) Class.forName("sun.tools.attach.HotSpotVirtualMachine")
                .getMethod("executeJCmd", String.class)
                .invoke(vm, command)) {
            return new String(reply.readAllBytes(), UTF_8).strip();
        } catch (InvocationTargetException e) {
            throw new IOException(e.getTargetException().getMessage(), e);
        } catch (ReflectiveOperationException e) {
            throw new UnusableInputException(
                    "cannot send commands to a JVM from here; run tickswap with java -jar, on a HotSpot JDK", e);
        }
    }

    @Override
    public void close() throws IOException {
        vm.detach();
    }
}
