package dev.tickswap.analyzer.attach;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A target's file system, as seen from this process.
 *
 * <p>The command may be root on the host while the target is not to be trusted. A link below {@code /proc/PID/root}
 * would lead wherever the target likes, since an absolute one is read against our root and not its own. So a folder is
 * opened a step at a time, with no link followed, and then kept open and named by its descriptor. That name cannot be
 * redirected, and still works when the target has ended.
 */
final class TargetFiles implements Closeable {
    /** Null if the target has our files and our rights, so that its paths can be taken as they are. */
    private final @Nullable Path root;

    private final Map<Path, Path> folders = new HashMap<>();
    private final List<FileChannel> held = new ArrayList<>();

    private TargetFiles(@Nullable Path root) {
        this.root = root;
    }

    static TargetFiles ours() {
        return new TargetFiles(null);
    }

    static TargetFiles of(LinuxProcess process) throws IOException {
        boolean same = process.uid() == LinuxProcess.self().uid()
                && process.sharesNamespace("mnt")
                && process.sharesNamespace("user")
                && Files.isSameFile(process.root(), Path.of("/"));
        return new TargetFiles(same ? null : process.root());
    }

    boolean areOurs() {
        return root == null;
    }

    /** Whether the target has a file at this path. It opens nothing. */
    boolean has(Path inTarget) {
        return Files.exists(root == null ? inTarget : Path.of(root.toString(), inTarget.toString()), NOFOLLOW_LINKS);
    }

    /** Our path to one of the target's folders, good until {@link #close}. Follow no link in it. */
    synchronized Path folder(Path inTarget) throws IOException {
        if (root == null) {
            return inTarget;
        }
        Path plain = inTarget.normalize();
        Path known = folders.get(plain);
        if (known != null) {
            return known;
        }
        Path parent = plain.getParent();
        Path step = parent == null ? root.resolve(".") : folder(parent).resolve(plain.getFileName());
        BasicFileAttributes found = Files.readAttributes(step, BasicFileAttributes.class, NOFOLLOW_LINKS);
        if (!found.isDirectory()) {
            throw new IOException("its " + plain + " is "
                    + (found.isSymbolicLink()
                            ? "a link, which is not followed from outside; run this command beside that JVM, as its user"
                            : "not a folder"));
        }
        List<Path> earlier = descriptors(found);
        held.add(FileChannel.open(step, READ, NOFOLLOW_LINKS));
        Path opened = newDescriptor(step, found, earlier);
        folders.put(plain, opened);
        return opened;
    }

    /** Our path to one of the target's files. Open it with {@code NOFOLLOW_LINKS}. */
    Path file(Path inTarget) throws IOException {
        Path parent = inTarget.getParent();
        return parent == null ? inTarget : folder(parent).resolve(inTarget.getFileName());
    }

    /** Reads a file that is no link, and no pipe that could keep us waiting. */
    InputStream read(Path inTarget) throws IOException {
        Path file = file(inTarget);
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            throw new FileSystemException(inTarget.toString(), null, "not a plain file");
        }
        return Files.newInputStream(file, NOFOLLOW_LINKS);
    }

    /** Makes a new file that all can read and nobody can write, whatever our umask is. */
    static void create(Path file, InputStream content) throws IOException {
        Closeable created = Files.newByteChannel(
                file,
                Set.of(CREATE_NEW, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try (created) {
            Path opened = newDescriptor(
                    file, Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS), List.of());
            try (OutputStream out = Files.newOutputStream(opened, WRITE)) {
                content.transferTo(out);
            }
            Files.setPosixFilePermissions(opened, PosixFilePermissions.fromString("r--r--r--"));
        }
    }

    private static Path newDescriptor(Path file, BasicFileAttributes expected, List<Path> earlier) throws IOException {
        return descriptors(expected).stream()
                .filter(descriptor -> !earlier.contains(descriptor))
                .findFirst()
                .orElseThrow(() -> new IOException(file.getFileName() + " was replaced while it was being opened"));
    }

    /** Java does not give a descriptor's number, so look for those that are open on this file. */
    private static List<Path> descriptors(BasicFileAttributes file) throws IOException {
        try (Stream<Path> all = Files.list(Path.of("/proc/self").toRealPath().resolve("fd"))) {
            return all.filter(descriptor -> isOpenOn(descriptor, file)).toList();
        }
    }

    private static boolean isOpenOn(Path descriptor, BasicFileAttributes file) {
        try {
            return file.fileKey()
                    .equals(Files.readAttributes(descriptor, BasicFileAttributes.class)
                            .fileKey());
        } catch (IOException e) {
            return false; // Another thread has just closed it.
        }
    }

    @Override
    public synchronized void close() throws IOException {
        for (FileChannel folder : held) {
            folder.close();
        }
        held.clear();
        folders.clear();
    }
}
