package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code /proc} says of a process. Its user and group are numbered as this process sees them. */
final class LinuxProcess {
    private static final Path PROC = Path.of("/proc");

    /** Signal 3 in the masks of {@code /proc/PID/status}. */
    private static final long SIGQUIT_BIT = 1 << 2;

    private final Path folder;
    private final Properties status = new Properties();

    private LinuxProcess(Path folder) throws IOException {
        this.folder = folder;
        try (InputStream in = Files.newInputStream(folder.resolve("status"))) {
            status.load(in);
        }
    }

    static boolean isAvailable() {
        return Files.exists(PROC.resolve("self/status"));
    }

    static LinuxProcess of(long pid) throws IOException {
        return new LinuxProcess(PROC.resolve(Long.toString(pid)));
    }

    static LinuxProcess self() throws IOException {
        return new LinuxProcess(PROC.resolve("self"));
    }

    /** Differs from the id that was asked for if that is a thread's. */
    long pid() {
        return Long.parseLong(status.getProperty("Tgid"));
    }

    /** The pid that the process sees for itself, which differs in a container. */
    String innerPid() {
        return status.getProperty("NSpid", Long.toString(pid())).replaceAll(".*\\s", "");
    }

    /** The effective one. */
    int uid() {
        return Integer.parseUnsignedInt(status.getProperty("Uid").split("\\s+", -1)[1]);
    }

    int gid() {
        return Integer.parseUnsignedInt(status.getProperty("Gid").split("\\s+", -1)[1]);
    }

    /** The top of the process's own file system. */
    Path root() {
        return folder.resolve("root");
    }

    /** Whether it is in this process's namespace of a kind, such as {@code mnt} or {@code user}. */
    boolean sharesNamespace(String kind) throws IOException {
        Path own = PROC.resolve("self/ns").resolve(kind);
        return !Files.exists(own)
                || Files.readSymbolicLink(own)
                        .equals(Files.readSymbolicLink(folder.resolve("ns").resolve(kind)));
    }

    boolean isSuspended() {
        return status.getProperty("State", "").regionMatches(true, 0, "T", 0, 1);
    }

    /** How many more files it can open. */
    long freeDescriptors() throws IOException {
        Matcher limit = Pattern.compile("Max open files +(\\d+)").matcher(Files.readString(folder.resolve("limits")));
        try (Stream<Path> open = Files.list(folder.resolve("fd"))) {
            return limit.find() ? Long.parseLong(limit.group(1)) - open.count() : Long.MAX_VALUE;
        }
    }

    boolean catchesSigquit() {
        return (Long.parseUnsignedLong(status.getProperty("SigCgt", "0"), 16) & SIGQUIT_BIT) != 0;
    }

    /** The files in its memory whose paths contain this text. */
    List<String> mapped(String text) throws IOException {
        try (Stream<String> mappings = Files.lines(folder.resolve("maps"), ISO_8859_1)) {
            return mappings.filter(mapping -> mapping.contains(text))
                    .map(mapping -> mapping.substring(mapping.indexOf('/')))
                    .toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Linux keeps 15 characters of a thread's name. */
    boolean hasThread(String name) throws IOException {
        try (Stream<Path> threads = Files.list(folder.resolve("task"))) {
            return threads.anyMatch(thread -> threadName(thread).equals(name));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static String threadName(Path thread) {
        try {
            return Files.readString(thread.resolve("comm"), ISO_8859_1).strip();
        } catch (IOException e) {
            return ""; // It has just ended.
        }
    }

    /** The words of its {@code cmdline} or its {@code environ}. */
    List<String> words(String file) throws IOException {
        return List.of(new String(Files.readAllBytes(folder.resolve(file)), UTF_8).split("\0"));
    }
}
