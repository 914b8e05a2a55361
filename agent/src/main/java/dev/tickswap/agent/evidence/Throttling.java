package dev.tickswap.agent.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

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
            if (parts.length == 3 && (parts[1].isEmpty() || hasCpu(parts[1]))) {
                files.addAll(statFiles(root, parts[1].isEmpty() ? "cgroup2" : "cgroup", parts[2]));
            }
        }
        return new Throttling(files);
    }

    /** Only the mount table says where the groups are. A folder's name need not list the controllers in their order. */
    private static List<Path> statFiles(Path root, String fileSystem, String ownGroup) {
        List<Path> files = new ArrayList<>();
        for (String line : lines(root.resolve("proc/self/mountinfo"))) {
            // ID PARENT DEVICE GROUP FOLDER ... - TYPE SOURCE CONTROLLERS
            String[] mount = line.split(" ", -1);
            if (files.isEmpty()
                    && line.contains(" - " + fileSystem + " ")
                    && (fileSystem.equals("cgroup2") || hasCpu(mount[mount.length - 1]))) {
                Path top = root.resolve(mount[4].substring(1));
                // A container has its own group mounted at the top.
                String below = ownGroup.startsWith(mount[3]) ? ownGroup.substring(mount[3].length()) : "";
                Path group = top.resolve("./" + below).normalize();
                for (; group != null && group.startsWith(top); group = group.getParent()) {
                    if (periods(group.resolve("cpu.stat")) >= 0) {
                        files.add(group.resolve("cpu.stat"));
                    }
                }
            }
        }
        return files;
    }

    private static boolean hasCpu(String controllers) {
        return List.of(controllers.split(",")).contains("cpu");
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
            return new String(Files.readAllBytes(file), UTF_8).lines().toList();
        } catch (IOException | SecurityException e) {
            return List.of();
        }
    }
}
