package dev.tickswap.agent.recording;

import dev.tickswap.agent.internals.Members;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folder in which JFR keeps the chunks of all recordings, and the disk under it. */
final class Repository {
    private static final String PROPERTY = "jdk.jfr.repository";
    private static final Pattern FLAG = Pattern.compile("-XX:FlightRecorderOptions.*[:=,]repository=\"?([^,\"]+).*");
    private static final Pattern FILE_SIZE_LIMIT = Pattern.compile("Max file size +([0-9]{1,18}) ");

    private volatile File folder = find();
    private List<Chunk> chunks = List.of();

    /** A file as it was listed. The older comes first. */
    private record Chunk(File file, long millis, long bytes) implements Comparable<Chunk> {
        @Override
        public int compareTo(Chunk other) {
            return millis == other.millis ? file.compareTo(other.file) : Long.compare(millis, other.millis);
        }
    }

    /** It may not exist yet. */
    File folder() {
        return folder;
    }

    long freeBytes() {
        return freeBytes(folder);
    }

    /** The room for a file at this path, whether or not its folder exists. */
    static long freeBytes(File path) {
        File existing = path.getAbsoluteFile();
        while (!existing.exists() && existing.getParentFile() != null) {
            existing = existing.getParentFile();
        }
        long free = existing.getUsableSpace();
        // Some file systems, such as ramfs, give no figures.
        return free == 0 && existing.getTotalSpace() == 0 ? Long.MAX_VALUE / 4 : free;
    }

    /** The largest file that this process may write, as {@code ulimit -f} sets it. */
    static long fileSizeLimit() {
        try {
            Matcher limit = FILE_SIZE_LIMIT.matcher(Files.readString(Path.of("/proc/self/limits")));
            return limit.find() ? Long.parseLong(limit.group(1)) : Long.MAX_VALUE;
        } catch (IOException e) {
            return Long.MAX_VALUE;
        }
    }

    /** Lists the chunks again, unless no descriptor is free. */
    void refresh() {
        folder = new File(System.getProperty(PROPERTY, folder.getPath()));
        File[] files = folder.listFiles();
        if (files != null) {
            // No streams or lambdas, as each would delay the application's start.
            List<Chunk> found = new ArrayList<>();
            for (File file : files) {
                if (file.getName().endsWith(".jfr")) {
                    found.add(new Chunk(file, file.lastModified(), file.length()));
                }
            }
            Collections.sort(found);
            chunks = found;
        }
    }

    /** Oldest first, as of the last {@link #refresh}. */
    List<File> chunks() {
        List<File> files = new ArrayList<>();
        for (Chunk chunk : chunks) {
            files.add(chunk.file);
        }
        return files;
    }

    /** The size of the chunk that is being written. */
    long presentChunkBytes() {
        return chunks.isEmpty() ? 0 : newest().length();
    }

    /** Whether JFR writes into a file that someone has deleted. */
    boolean isPresentChunkGone() {
        if (chunks.isEmpty() || newest().exists()) {
            return false;
        }
        File gone = newest();
        refresh();
        return chunks.isEmpty() || newest().compareTo(gone) <= 0;
    }

    /** The size of the chunks that are newer than all of these. */
    long bytesAfter(List<File> older) {
        long bytes = 0;
        for (int index = chunks.size() - 1; index >= 0 && !older.contains(chunks.get(index).file); index--) {
            bytes += index == chunks.size() - 1 ? presentChunkBytes() : chunks.get(index).bytes;
        }
        return bytes;
    }

    private File newest() {
        return chunks.get(chunks.size() - 1).file;
    }

    /** JFR names its folder only once it has written there. */
    private static File find() {
        String base = System.getProperty("java.io.tmpdir");
        try {
            String[] flags = (String[]) Members.type("jdk.internal.misc.VM")
                    .getMethod("getRuntimeArguments")
                    .invoke(null);
            for (String flag : flags == null ? new String[0] : flags) {
                Matcher option = FLAG.matcher(flag);
                base = option.matches() ? option.group(1) : base;
            }
        } catch (ReflectiveOperationException e) {
            // The first look after the start finds the right folder.
        }
        return new File(System.getProperty(PROPERTY, base));
    }
}
