package dev.tickswap.analyzer.ab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The JVMs of one run. Each creates a recording or a log, named by its pid, as it starts; that finds even one that a script
 * has sent into the background.
 */
final class RecordedJvms {
    private final Path folder;
    private final Pattern fileName;

    /** A pid from inside a container may belong to a stranger out here, which must never be signalled. */
    private final Set<ProcessHandle> older = ProcessHandle.allProcesses().collect(Collectors.toSet());

    /** Looked up once: a handle, unlike a pid, never comes to mean a later process. */
    private final Map<Path, Optional<ProcessHandle>> writers = new HashMap<>();

    private final Map<ProcessHandle, Long> firstSeenNanos = new HashMap<>();

    /** Create this before the command starts. */
    RecordedJvms(Path folder, String extension) {
        this.folder = folder;
        this.fileName = Pattern.compile("jvm-(\\d+)\\." + extension);
    }

    /** The name to give a JVM for its file. */
    static String template(String extension) {
        return "jvm-%p." + extension;
    }

    List<Path> files() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> pidOf(file).isPresent()).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<ProcessHandle> running() {
        return files().stream()
                .flatMap(file -> writers.computeIfAbsent(file, this::writerOf).stream())
                .filter(jvm -> !older.contains(jvm) && ProcessTree.isRunning(jvm))
                .toList();
    }

    /** When the oldest JVM that still runs was first seen by this method, as {@link System#nanoTime}. */
    Optional<Long> runningSinceNanos() {
        return running().stream()
                .map(jvm -> firstSeenNanos.computeIfAbsent(jvm, unseen -> System.nanoTime()))
                .min((one, other) -> Long.signum(one - other));
    }

    /**
     * Whether a JVM may yet turn up: some process younger than the run has been adopted, as orphans are, by one of our
     * ancestors. Nothing says whose it is, so it is only ever waited for.
     */
    boolean mayGrow() {
        Stream<ProcessHandle> ancestors = Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        child -> child.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream);
        return Stream.concat(ancestors, ProcessHandle.of(1).stream())
                .distinct()
                .flatMap(ProcessHandle::children)
                .anyMatch(process -> !older.contains(process) && ProcessTree.isRunning(process));
    }

    private Optional<ProcessHandle> writerOf(Path file) {
        return pidOf(file).flatMap(ProcessHandle::of);
    }

    private Optional<Long> pidOf(Path file) {
        Matcher name = fileName.matcher(file.getFileName().toString());
        return name.matches() ? Optional.of(Long.valueOf(name.group(1))) : Optional.empty();
    }
}
