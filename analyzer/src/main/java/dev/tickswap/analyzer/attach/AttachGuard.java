package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.tools.attach.VirtualMachine;
import dev.tickswap.analyzer.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Refuses a process that attaching could harm.
 *
 * <p>The attach API wakes a JVM's listener with SIGQUIT, and on JDK 17 it sends that to any pid. The signal kills most
 * programs, stops some that catch it (nginx), and kills a JVM that has no handler for it ({@code -Xrs}). A JVM that
 * does not take it as a request to attach prints a thread dump into the application's output.
 */
final class AttachGuard {
    private static final Path PROC = Path.of("/proc");
    /** Signal 3 in the masks of {@code /proc/PID/status}. */
    private static final long SIGQUIT_BIT = 1 << 2;

    private AttachGuard() {}

    /** Returns the process, if it is safe to attach to. */
    static ProcessHandle check(long pid) {
        if (pid == ProcessHandle.current().pid()) {
            throw new UnusableInputException("process " + pid + " is this command itself");
        }
        ProcessHandle process = ProcessHandle.of(pid).orElseThrow(() -> noSuchProcess(pid));
        if (!Files.exists(PROC.resolve("self/status"))) {
            requireListed(pid);
            return process;
        }
        try {
            checkLinux(pid, PROC.resolve(Long.toString(pid)));
            return process;
        } catch (AccessDeniedException e) {
            throw new UnusableInputException(
                    "no permission to attach to process " + pid + "; run this command as its user ("
                            + process.info().user().orElse("unknown") + ")",
                    e);
        } catch (NoSuchFileException e) {
            throw noSuchProcess(pid);
        } catch (IOException e) {
            throw new UnusableInputException("cannot inspect process " + pid + ": " + e.getMessage(), e);
        }
    }

    static UnusableInputException attachDisabled(long pid) {
        return new UnusableInputException("process " + pid
                + " has attach disabled (-XX:+DisableAttachMechanism); restart it without that flag, or with the agent"
                + " on its command line");
    }

    /** Without {@code /proc}, a JVM is known only by the performance counters that it publishes. */
    private static void requireListed(long pid) {
        if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))) {
            throw new UnusableInputException("process " + pid
                    + " is not a JVM that this user can attach to; 'tickswap attach' lists those that are");
        }
    }

    private static void checkLinux(long pid, Path proc) throws IOException {
        Properties status = new Properties();
        try (InputStream in = Files.newInputStream(proc.resolve("status"))) {
            status.load(in);
        }
        String group = status.getProperty("Tgid");
        if (!Long.toString(pid).equals(group)) {
            throw new UnusableInputException(pid + " is a thread of process " + group + "; give the process's id");
        }
        try (Stream<String> mappings = Files.lines(proc.resolve("maps"), ISO_8859_1)) {
            if (mappings.noneMatch(mapping -> mapping.contains("/libjvm.so"))) {
                throw new UnusableInputException(
                        "process " + pid + " is not a JVM; 'tickswap attach' lists the JVMs that are running");
            }
        }
        if (status.getProperty("State", "").regionMatches(true, 0, "T", 0, 1)) {
            throw new UnusableInputException("process " + pid + " is suspended and cannot answer; resume it first");
        }
        // A JVM in a container names its socket by its pid there, which comes last.
        String innerPid = status.getProperty("NSpid", group).replaceAll(".*\\s", "");
        if (Files.exists(proc.resolve("root/tmp/.java_pid" + innerPid)) && sharesTmp(proc, innerPid.equals(group))) {
            return;
        }
        // The attach API finds this flag in the performance counters, but those can be turned off.
        List<String> arguments =
                List.of(Files.readString(proc.resolve("cmdline"), ISO_8859_1).split("\0", -1));
        if (arguments.lastIndexOf("-XX:+DisableAttachMechanism")
                > arguments.lastIndexOf("-XX:-DisableAttachMechanism")) {
            throw attachDisabled(pid);
        }
        if ((Long.parseUnsignedLong(status.getProperty("SigCgt", "0"), 16) & SIGQUIT_BIT) == 0) {
            throw new UnusableInputException("process " + pid + " has no attach socket and does not handle SIGQUIT"
                    + " (it runs with -Xrs, or is still starting), so attaching would kill it");
        }
    }

    /**
     * Whether the attach API will look in the target's own {@code /tmp}. On JDK 17 it does so only across pid
     * namespaces, so it misses the socket of a service with a private {@code /tmp} and signals it all the same.
     */
    private static boolean sharesTmp(Path proc, boolean samePidNamespace) throws IOException {
        return !samePidNamespace || Files.isSameFile(proc.resolve("root/tmp"), Path.of("/tmp"));
    }

    private static UnusableInputException noSuchProcess(long pid) {
        return new UnusableInputException(
                "there is no process " + pid + "; 'tickswap attach' lists the JVMs that are running");
    }
}
