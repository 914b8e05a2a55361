package dev.tickswap.analyzer.recording;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Units;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recordings in some files and folders, one per JVM, and a warning for each file that was left out.
 *
 * <p>Files are known by their content and sorted out by the chunk: a chunk met twice counts once, and one that starts
 * where another ends continues it. That one rule covers copies, overlapping dumps, a JVM's repository folder, and the
 * files of two JVMs joined into one.
 */
public record Recordings(List<Recording> all, List<String> warnings) {

    /** What one file holds. Without chunks, {@code problem} is why; with them, it is how they are incomplete. */
    private record Content(
            Path file, List<Chunk> chunks, @Nullable String problem) {}

    /**
     * Opens each path as a recording, plain or gzipped, or as a folder to search at any depth.
     *
     * @throws UnusableInputException if a path does not exist, or no recording is found
     */
    public static Recordings find(List<Path> paths) {
        List<String> warnings = new ArrayList<>();
        List<Content> contents = new ArrayList<>();
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                contents.addAll(search(path, warnings));
            } else if (Files.exists(path)) {
                contents.add(inspect(path));
            } else {
                throw new UnusableInputException(path + " does not exist");
            }
        }
        contents.stream()
                .filter(content -> content.chunks().isEmpty())
                .forEach(content -> warnings.add(content.problem()));
        List<Recording> chains = chain(contents);
        if (chains.isEmpty()) {
            throw noneUsable(warnings);
        }
        List<String> all = new ArrayList<>(
                warnings.stream().map(warning -> warning + " (left out)").toList());
        all.addAll(repeats(contents));
        return new Recordings(chains.size() == 1 ? chains : joinByJvm(chains), List.copyOf(all));
    }

    /** The recording of the one JVM that a path holds. */
    public static Recording one(Path path) {
        List<Recording> all = find(List.of(path)).all();
        if (all.size() > 1) {
            throw new UnusableInputException(path + " holds the recordings of " + all.size() + " JVMs; name one");
        }
        return all.get(0);
    }

    /** The failure for input of which nothing could be used, given the problem of each part. */
    public static UnusableInputException noneUsable(List<String> problems) {
        String others =
                problems.size() > 1 ? " (nor can the " + Units.count(problems.size() - 1L, "other") + " be used)" : "";
        return new UnusableInputException(problems.get(0) + others);
    }

    /** Whether a file starts as a recording does, plain or gzipped. */
    public static boolean isRecording(Path file) {
        try {
            return Files.isRegularFile(file) && Chunk.startsFile(file);
        } catch (IOException e) {
            return false;
        }
    }

    /** The same under another name, for a temporary file whose path means nothing to the user. */
    public Recordings named(String name) {
        return new Recordings(
                all.stream().map(recording -> recording.named(name)).toList(), warnings);
    }

    /** From the earliest start to the latest end. */
    public Span span() {
        return all.stream().map(Recording::span).reduce(Span::with).orElseThrow();
    }

    /**
     * Only this stretch of each, with further warnings. A JVM that was not recorded then is left out.
     *
     * @throws UnusableInputException if none was
     */
    public Recordings within(Span stretch, List<String> more) {
        List<Recording> narrowed = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Recording recording : all) {
            if (recording.overlaps(stretch)) {
                narrowed.add(recording.within(stretch));
            } else {
                problems.add(
                        recording.source() + " has nothing from " + Clock.span(stretch.fromNanos(), stretch.toNanos())
                                + "; it spans " + recording.span().describe());
            }
        }
        if (narrowed.isEmpty()) {
            throw noneUsable(problems);
        }
        Stream<String> leftOut = problems.stream().map(problem -> problem + " (left out)");
        return new Recordings(
                narrowed,
                Stream.concat(Stream.concat(warnings.stream(), more.stream()), leftOut)
                        .toList());
    }

    public long sizeBytes() {
        return all.stream().mapToLong(Recording::sizeBytes).sum();
    }

    public static UnusableInputException unreadable(Object source, IOException failure) {
        String cause = failure instanceof AccessDeniedException
                ? "permission denied"
                : failure instanceof NoSuchFileException ? "it is gone" : failure.getMessage();
        return new UnusableInputException(source + " cannot be read: " + cause, failure);
    }

    private static List<Content> search(Path folder, List<String> warnings) {
        Set<Path> files = new TreeSet<>();
        try {
            Files.walkFileTree(
                    folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            files.add(file);
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException failure) {
                            if (!(failure instanceof FileSystemLoopException)) {
                                warnings.add(unreadable(file, failure).getMessage());
                            }
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            throw unreadable(folder, e);
        }
        // Logs and the like lie beside recordings; only a file that is named as one is missed.
        List<Content> contents = List.copyOf(files).parallelStream()
                .map(Recordings::inspect)
                .filter(content -> !content.chunks().isEmpty() || namedAsRecording(content.file()))
                .toList();
        if (contents.isEmpty()) {
            warnings.add(folder + " holds no JFR recording");
        }
        return contents;
    }

    public static boolean namedAsRecording(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".jfr") || name.endsWith(".jfr.gz");
    }

    private static Content inspect(Path file) {
        if (!Files.isRegularFile(file)) {
            return new Content(file, List.of(), file + " is not a regular file; save the recording to one first");
        }
        try {
            Chunk.Scan scan = Chunk.scan(file);
            return new Content(
                    file, scan.chunks(), scan.chunks().isEmpty() ? whyUnusable(file, scan) : whyIncomplete(file, scan));
        } catch (IOException e) {
            return new Content(file, List.of(), unreadable(file, e).getMessage());
        }
    }

    private static String whyUnusable(Path file, Chunk.Scan scan) {
        return file
                + switch (scan.rest()) {
                    case NOTHING ->
                        " is empty; a recording is written when it ends, so its JVM may still be running or have been killed";
                    case CUT_OFF -> " is cut off inside its first chunk; copy it again";
                    case UNFLUSHED -> " holds no events: its JVM stopped before JFR had flushed any";
                    case FOREIGN -> " is not a JFR recording";
                };
    }

    private static @Nullable String whyIncomplete(Path file, Chunk.Scan scan) {
        String whole = Units.count(scan.chunks().size(), "whole chunk");
        return switch (scan.rest()) {
            case NOTHING -> null;
            case CUT_OFF -> file + " is cut off; only its " + whole + " could be used";
            case UNFLUSHED -> file + " was never finished, as when a JVM is killed; about the last second is missing";
            case FOREIGN -> file + " ends in bytes that are not JFR data; only its " + whole + " could be used";
        };
    }

    private static List<Long> identity(Chunk chunk) {
        return List.of(chunk.startNanos(), chunk.startTicks());
    }

    private static List<String> repeats(List<Content> contents) {
        Map<List<Long>, Path> firstHolder = new HashMap<>();
        List<String> repeats = new ArrayList<>();
        for (Content content : contents) {
            Set<Path> holders = new TreeSet<>();
            for (Chunk chunk : content.chunks()) {
                Optional.ofNullable(firstHolder.putIfAbsent(identity(chunk), content.file()))
                        .ifPresent(holders::add);
            }
            holders.stream()
                    .findFirst()
                    .ifPresent(holder ->
                            repeats.add(content.file() + " repeats events of " + holder + "; they count once"));
        }
        return repeats;
    }

    private static List<Recording> chain(List<Content> contents) {
        Map<List<Long>, Chunk> distinct = new LinkedHashMap<>();
        Map<Chunk, String> problemAfter = new HashMap<>();
        for (Content content : contents) {
            for (Chunk chunk : content.chunks()) {
                distinct.merge(identity(chunk), chunk, (first, copy) -> copy.size() > first.size() ? copy : first);
            }
            if (!content.chunks().isEmpty() && content.problem() != null) {
                problemAfter.put(content.chunks().get(content.chunks().size() - 1), content.problem());
            }
        }
        List<Chunk> byStart = new ArrayList<>(distinct.values());
        byStart.sort(Comparator.comparingLong(Chunk::startTicks));
        List<List<Chunk>> chains = new ArrayList<>();
        Map<Long, List<Chunk>> byEnd = new HashMap<>();
        for (Chunk chunk : byStart) {
            List<Chunk> chain = byEnd.remove(chunk.startNanos());
            if (chain == null) {
                chain = new ArrayList<>();
                chains.add(chain);
            }
            chain.add(chunk);
            byEnd.put(chunk.endNanos(), chain);
        }
        return chains.stream()
                .map(chain -> new Recording(
                        chain,
                        Stream.ofNullable(problemAfter.get(chain.get(chain.size() - 1)))
                                .toList()))
                .toList();
    }

    /** Two dumps of one JVM both hold its lifetime totals, which must not be added up. */
    private static List<Recording> joinByJvm(List<Recording> chains) {
        List<Optional<String>> jvms =
                chains.parallelStream().map(Recording::identity).toList();
        Map<String, Recording> byJvm = new LinkedHashMap<>();
        for (int i = 0; i < chains.size(); i++) {
            byJvm.merge(jvms.get(i).orElse("#" + i), chains.get(i), Recording::followedBy);
        }
        return byJvm.values().stream()
                .sorted(Comparator.comparing(Recording::source))
                .toList();
    }
}
