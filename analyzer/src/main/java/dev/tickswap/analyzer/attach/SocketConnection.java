package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tickswap.analyzer.UnusableInputException;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Speaks HotSpot's attach protocol to a JVM on Linux, through the socket in the JVM's own {@code /tmp}.
 *
 * <p>The JDK's attach API is not used. On 17 and 21 it misses the socket of a service with a private {@code /tmp}, and
 * signals that JVM again and again. It follows the target's links, and cannot enter a user namespace.
 *
 * <p>A JVM starts its listener on SIGQUIT, if it finds a marker file. That signal kills most programs, stops some that
 * catch it (nginx), and makes a JVM that does not take it as a request print a thread dump. So it is sent once, and only
 * to a JVM that is ready for it.
 */
final class SocketConnection implements Connection {
    private static final Path TMP = Path.of("/tmp");
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PATIENCE_WITH_OTHERS = Duration.ofSeconds(2);
    private static final int LEAST_DESCRIPTORS = 16;
    private static final long POLL_MILLIS = 10;

    private final LinuxProcess process;
    private final TargetFiles files;
    private final Access access;
    private final Path attachSocket;

    private SocketConnection(LinuxProcess process) throws IOException {
        this.process = process;
        this.files = TargetFiles.of(process);
        this.access = new Access(process);
        this.attachSocket = TMP.resolve(".java_pid" + process.innerPid());
    }

    /** @throws UnusableInputException if the process is none that attaching would leave unharmed */
    static SocketConnection open(long pid) throws IOException {
        LinuxProcess process = LinuxProcess.of(pid);
        if (process.pid() != pid) {
            throw new UnusableInputException(
                    pid + " is a thread of process " + process.pid() + "; give the process's id");
        }
        LinuxJvm jvm = LinuxJvm.in(process)
                .orElseThrow(() -> new UnusableInputException("process " + pid
                        + " is not a JVM, or not a running HotSpot JVM; 'tickswap attach' lists those that are"));
        jvm.javaVersion().ifPresent(version -> TargetJvm.requireRecent(pid, version));
        if (process.isSuspended()) {
            throw new UnusableInputException("process " + pid + " is suspended and cannot answer; resume it first");
        }
        if (process.freeDescriptors() < LEAST_DESCRIPTORS) {
            // The JVM's attach listener ends when it cannot accept a connection.
            throw new UnusableInputException("process " + pid + " has fewer than " + LEAST_DESCRIPTORS
                    + " free file descriptors, which a command needs; try again when it has");
        }
        SocketConnection connection = new SocketConnection(process);
        try {
            // In this order: a socket that is there before the listener was left by an earlier JVM with this pid.
            Optional<Object> found = connection.socketKey(connection.attachSocket);
            if (found.isEmpty() || !process.hasThread("Attach Listener")) {
                connection.startListener(jvm, found);
            }
            return connection;
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private void startListener(LinuxJvm jvm, Optional<Object> stale) throws IOException {
        if (jvm.hasAttachDisabled()) {
            throw new UnusableInputException("process " + process.pid()
                    + " has attach disabled (-XX:+DisableAttachMechanism); restart it without that flag, or with the"
                    + " agent on its command line");
        }
        if (!process.catchesSigquit() || !process.hasThread("Signal Dispatch")) {
            throw new UnusableInputException("process " + process.pid() + " has no attach socket and does not handle"
                    + " SIGQUIT (it runs with -Xrs, or is still starting), so attaching would kill it");
        }
        HeapCheck.requireRoomToAttach(process.pid(), jvm);
        Path marker = files.folder(TMP).resolve(".attach_pid" + process.innerPid());
        try {
            create(marker, new byte[0]);
        } catch (IOException e) {
            if (isListening(stale)) {
                return;
            } else if (!Files.exists(marker, NOFOLLOW_LINKS)) {
                throw e;
            } else if (listensWithin(PATIENCE_WITH_OTHERS, stale)) {
                // Another command has sent the signal, and a second one would print a thread dump.
                return;
            }
            Files.deleteIfExists(marker);
            create(marker, new byte[0]);
        }
        Closeable unmarking = () -> Files.deleteIfExists(marker);
        try (unmarking) {
            if (!isListening(stale)) {
                sendSigquit();
            }
            if (!listensWithin(PATIENCE, stale)) {
                throw new IOException("it opened no attach socket within " + PATIENCE.toSeconds()
                        + " s; it may be in a long pause, or unable to write to its /tmp");
            }
        }
    }

    private void create(Path file, byte[] content) throws IOException {
        try {
            access.run(Access.Step.CREATE, file, content);
        } catch (IOException e) {
            throw new IOException(
                    "cannot write to its /tmp ("
                            + String.valueOf(e.getMessage())
                                    .replaceAll("\\S*/\\S+:? ?", "")
                                    .strip()
                            + "); it needs a writable /tmp with room for a few megabytes",
                    e);
        }
    }

    /** Java has no public way to send this signal, and a small image has no {@code kill}. */
    private void sendSigquit() throws IOException {
        try {
            Method send =
                    Class.forName("sun.tools.attach.VirtualMachineImpl").getDeclaredMethod("sendQuitTo", int.class);
            if (!send.trySetAccessible()) {
                throw new IllegalAccessException(send.toString());
            }
            send.invoke(null, (int) process.pid());
        } catch (InvocationTargetException e) {
            throw new IOException(e.getTargetException().getMessage(), e);
        } catch (ReflectiveOperationException e) {
            throw AttachModule.notOpen(e);
        }
    }

    private boolean listensWithin(Duration time, Optional<Object> stale) throws IOException {
        long deadline = System.nanoTime() + time.toNanos();
        while (!isListening(stale)) {
            if (System.nanoTime() - deadline >= 0) {
                return false;
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IOException("interrupted", e);
            }
        }
        return true;
    }

    private boolean isListening(Optional<Object> stale) throws IOException {
        Optional<Object> key = socketKey(attachSocket);
        return key.isPresent() && !key.equals(stale) && process.hasThread("Attach Listener");
    }

    @Override
    public Path socket(Path inTarget) throws IOException {
        if (!TMP.equals(inTarget.getParent()) || socketKey(inTarget).isEmpty()) {
            throw new IOException("its socket " + inTarget + " has gone, or is not its own");
        }
        return files.file(inTarget);
    }

    /** Tells one socket from the next. Empty unless it is there, is no link, and belongs to the target's user. */
    private Optional<Object> socketKey(Path inTarget) throws IOException {
        try {
            Map<String, Object> socket =
                    Files.readAttributes(files.file(inTarget), "unix:isOther,uid,fileKey", NOFOLLOW_LINKS);
            return Boolean.TRUE.equals(socket.get("isOther"))
                            && Integer.valueOf(process.uid()).equals(socket.get("uid"))
                    ? Optional.ofNullable(socket.get("fileKey"))
                    : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** A request is the protocol's version, the command and three arguments. A reply's first line is its status. */
    @Override
    public String execute(String command, String... arguments) throws IOException {
        StringBuilder request = new StringBuilder("1\0").append(command).append('\0');
        for (int index = 0; index < 3; index++) {
            request.append(index < arguments.length ? arguments[index] : "").append('\0');
        }
        String[] reply = new String(
                        access.run(
                                Access.Step.SEND,
                                socket(attachSocket),
                                request.toString().getBytes(UTF_8)),
                        UTF_8)
                .split("\n", 2);
        if (reply.length < 2) {
            throw new IOException("it closed the connection without an answer");
        }
        if (!reply[0].equals("0")) {
            throw new RefusedException(reply[1].isBlank() ? "it refused the command" : reply[1].strip());
        }
        return reply[1];
    }

    @Override
    public TargetFiles files() {
        return files;
    }

    /** The JVM keeps open what it has loaded, so the copy can go at once. */
    @Override
    public <T> T lend(Path file, Use<T> use) throws IOException {
        if (files.areOurs()) {
            return use.at(file);
        }
        Path inTarget = TMP.resolve("tickswap-" + UUID.randomUUID());
        Path copy = files.file(inTarget);
        Closeable removing = () -> Files.deleteIfExists(copy);
        try (removing) {
            create(copy, Files.readAllBytes(file));
            return use.at(inTarget);
        }
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
