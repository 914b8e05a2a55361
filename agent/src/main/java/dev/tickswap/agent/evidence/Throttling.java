package dev.tickswap.agent.evidence;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Linux's count of the periods in which the process's control group ran out of CPU quota. Elsewhere it is 0. */
final class Throttling implements LongSupplier {
    private static final String KEY = "nr_throttled ";

    private final List<Path> files;

    private Throttling(List<Path> files) {
        this.files = files;
    }

    /** A quota can be set on the process's own group or on any above it, in version 1 or 2 of control groups. */
    static Throttling find(Path root) {
        List<Path> files = new ArrayList<>();
        for (String line : lines(root.resolve("proc/self/cgroup"))) {
            String[] parts = line.split(":", 3);
            if (parts.length == 3
                    && (parts[1].isEmpty() || List.of(parts[1].split(",")).contains("cpu"))) {
                Path top = root.resolve("sys/fs/cgroup").resolve(parts[1]);
                // A container sees its own group at the top, whatever path the line gives.
                Path group = top.resolve("." + parts[2]).normalize();
                for (; group != null && group.startsWith(top); group = group.getParent()) {
                    if (periods(group.resolve("cpu.stat")) >= 0) {
                        files.add(group.resolve("cpu.stat"));
                    }
                }
            }
        }
        return new Throttling(files);
    }

    @Override
    public long getAsLong() {
        long periods = 0;
        for (Path file : files) {
            periods += Math.max(0, periods(file));
        }
        return periods;
    }

    private static long periods(Path file) {
        for (String line : lines(file)) {
            if (line.startsWith(KEY)) {
                return Long.parseLong(line.substring(KEY.length()).strip());
            }
        }
        return -1;
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException | SecurityException e) {
            return List.of();
        }
    }
}
