package dev.tickswap.analyzer.attach;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A small application in namespaces of the test's own, where it has an empty /tmp and cannot see the agent's jar. */
record Contained(Fork fork, long pid) implements AutoCloseable {
    /** How it is kept apart, as the commands that run before it gets its own /tmp, and after. */
    enum Kind {
        PRIVATE_TMP("", ""),
        CONTAINER("unshare --pid --fork --mount-proc", "setpriv --reuid=61001 --regid=61002 --clear-groups"),
        USER_NAMESPACE(
                "setpriv --reuid=61001 --regid=61002 --clear-groups unshare --map-root-user --mount --pid --fork --mount-proc",
                "");

        final String before;
        final String after;

        Kind(String before, String after) {
            this.before = before;
            this.after = after;
        }
    }

    /** It runs until its stdin gets a line. */
    public static final class App {
        public static void main(String[] arguments) throws IOException {
            new ScheduledThreadPoolExecutor(1).scheduleAtFixedRate(() -> {}, 0, 5, TimeUnit.MILLISECONDS);
            System.out.println("ready");
            System.in.read();
            System.exit(0);
        }
    }

    private static final String SCRIPT = """
            mount -t tmpfs -o mode=755 stage "$STAGE"
            mkdir -p "$STAGE/jdk" "$STAGE/app/$PACKAGE"
            mount --bind "$JDK" "$STAGE/jdk"
            cp "$CLASSES/$PACKAGE"/Contained*.class "$STAGE/app/$PACKAGE"
            chmod -R a+rX "$STAGE/app"
            mount -t tmpfs hidden "$AGENT_FOLDER"
            mount --rbind "$STAGE" /mnt
            cd /
            exec $BEFORE sh -ec 'mount -t tmpfs own /tmp; eval "$PREPARE"; exec $AFTER /mnt/jdk/bin/java $FLAGS -cp /mnt/app "$MAIN"'
            """;

    static void assumePossible() throws Exception {
        try (Fork probe =
                Fork.start(List.of("sh", "-c", "unshare --mount " + Kind.USER_NAMESPACE.before + " true"), Map.of())) {
            assumeTrue(probe.finish().status() == 0, "this needs root, unshare and setpriv");
        }
    }

    /** {@code prepare} is shell code that runs inside, before the JVM. */
    static Contained start(Kind kind, Jdk jdk, Path temp, String prepare, String flags) throws Exception {
        Fork fork = Fork.start(
                List.of("unshare", "--mount", "sh", "-ec", SCRIPT),
                Map.of(
                        "STAGE", Files.createTempDirectory(temp, "stage").toString(),
                        "JDK", jdk.home().toString(),
                        "CLASSES",
                                Path.of(App.class
                                                .getProtectionDomain()
                                                .getCodeSource()
                                                .getLocation()
                                                .toURI())
                                        .toString(),
                        "PACKAGE", App.class.getPackageName().replace('.', '/'),
                        "AGENT_FOLDER", Jars.AGENT.getParent().toString(),
                        "MAIN", App.class.getName(),
                        "BEFORE", kind.before,
                        "AFTER", kind.after,
                        "PREPARE", prepare,
                        "FLAGS", flags));
        fork.awaitOutput("ready");
        return new Contained(
                fork,
                fork.process()
                        .descendants()
                        .mapToLong(ProcessHandle::pid)
                        .findFirst()
                        .orElse(fork.process().pid()));
    }

    Path tmp() {
        return Path.of("/proc/" + pid + "/root/tmp");
    }

    List<String> namesInTmp() throws IOException {
        try (Stream<Path> files = Files.list(tmp())) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    /** Ends it, and gives all that it printed on stdout, where a thread dump would be. */
    String finish() throws Exception {
        fork.send("exit");
        return fork.finish().succeeded().out();
    }

    @Override
    public void close() throws IOException {
        fork.close();
    }
}
