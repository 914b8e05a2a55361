package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Makes files for a target and talks to its socket, under a user that the target accepts.
 *
 * <p>A JVM answers its own user and root. But in a user namespace, the host's root is nobody, and may not even own a
 * file. Java cannot change its user, so then each step runs in a short-lived JVM that {@code setpriv} starts as the
 * target's user. That JVM keeps the two capabilities that it needs to read this program and to use our descriptors.
 */
final class Access {
    /** Far more than any answer, so that a target cannot fill our heap. */
    private static final int MAX_REPLY_BYTES = 64 << 20;

    private static final String CAPABILITIES = "-all,+dac_read_search,+sys_ptrace";

    /** What comes before {@code java}; empty if this process's own user will do. */
    private final List<String> switchUser;

    enum Step {
        /** Writes the input to a new file. */
        CREATE,
        /** Sends the input to a socket, and gives all that comes back. */
        SEND
    }

    Access(LinuxProcess target) throws IOException {
        boolean isNobodyThere = LinuxProcess.self().uid() == 0 && target.uid() != 0 && !target.sharesNamespace("user");
        switchUser = isNobodyThere
                ? List.of(
                        "setpriv",
                        "--reuid=" + Integer.toUnsignedString(target.uid()),
                        "--regid=" + Integer.toUnsignedString(target.gid()),
                        "--clear-groups",
                        "--no-new-privs",
                        "--inh-caps=" + CAPABILITIES,
                        "--ambient-caps=" + CAPABILITIES)
                : List.of();
    }

    /** The JVM that {@code setpriv} starts. The arguments are a step and a path. */
    public static void main(String[] arguments) throws IOException {
        // Buffered, because on JDK 17 a FileInputStream cannot read all of a pipe.
        try (InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
                OutputStream out = new FileOutputStream(FileDescriptor.out)) {
            try {
                out.write(here(Step.valueOf(arguments[0]), Path.of(arguments[1]), in.readAllBytes()));
            } catch (IOException e) {
                out.write(e.toString().getBytes(UTF_8));
                System.exit(1);
            }
        }
    }

    /** Runs on a thread of its own: an interrupt would close the socket, and a swap must still be undone after Ctrl-C. */
    byte[] run(Step step, Path path, byte[] input) throws IOException {
        CompletableFuture<byte[]> result = new CompletableFuture<>();
        Thread thread = new Thread(
                () -> {
                    try {
                        result.complete(
                                switchUser.isEmpty() ? here(step, path, input) : asTargetUser(step, path, input));
                    } catch (IOException | InterruptedException | RuntimeException | Error e) {
                        result.completeExceptionally(e);
                    }
                },
                "tickswap-attach");
        thread.setDaemon(true);
        thread.start();
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        }
    }

    private static byte[] here(Step step, Path path, byte[] input) throws IOException {
        if (step == Step.CREATE) {
            TargetFiles.create(path, new ByteArrayInputStream(input));
            return new byte[0];
        }
        try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(path))) {
            Channels.newOutputStream(socket).write(input);
            return Channels.newInputStream(socket).readNBytes(MAX_REPLY_BYTES);
        }
    }

    private byte[] asTargetUser(Step step, Path path, byte[] input) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(switchUser)).redirectErrorStream(true);
        // With attach on, the target's user could take over this JVM and its capabilities.
        builder.command()
                .addAll(List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+DisableAttachMechanism",
                        "-XX:-UsePerfData",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Xlog:disable",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Access.class.getName(),
                        step.name(),
                        path.toString()));
        builder.environment().keySet().removeIf(name -> name.contains("JAVA"));
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new IOException("it is in a user namespace, and reaching it takes setpriv, from util-linux", e);
        }
        try (OutputStream out = process.getOutputStream()) {
            out.write(input);
        } catch (IOException e) {
            // It has ended already, and its output says why.
        }
        byte[] output = process.getInputStream().readAllBytes();
        if (process.waitFor() != 0) {
            throw new IOException(new String(output, UTF_8).lines().findFirst().orElse("setpriv failed"));
        }
        return output;
    }
}
