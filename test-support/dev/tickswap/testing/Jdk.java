package dev.tickswap.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JDK that tests can fork. Use {@code @MethodSource("dev.tickswap.testing.Jdk#all")} to run on each one found. */
public record Jdk(int feature, Path home) {
    private static final int OLDEST_SUPPORTED = 17;
    private static final List<Jdk> FOUND = find();

    /** The JDK that runs the build. */
    public static Jdk current() {
        return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
    }

    /** One JDK per feature release from 17 on: the current one, TICKSWAP_TEST_JDKS, and the usual folders. */
    public static List<Jdk> all() {
        return FOUND.stream().filter(jdk -> jdk.feature() >= OLDEST_SUPPORTED).toList();
    }

    /** The JDKs found that the agent does not run on. */
    public static List<Jdk> tooOld() {
        return FOUND.stream().filter(jdk -> jdk.feature() < OLDEST_SUPPORTED).toList();
    }

    /** The path of a program in this JDK, such as {@code jcmd}. */
    public String tool(String name) {
        return home.resolve("bin").resolve(name).toString();
    }

    @Override
    public String toString() {
        return "JDK " + feature;
    }

    private static List<Jdk> find() {
        var homes = new ArrayList<>(List.of(current().home()));
        Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("TICKSWAP_TEST_JDKS", ""))
                .filter(home -> !home.isEmpty())
                .forEach(home -> homes.add(Path.of(home)));
        var byFeature = new TreeMap<Integer, Jdk>();
        try {
            homes.addAll(children(Path.of("/usr/lib/jvm")));
            homes.addAll(children(Path.of(System.getProperty("user.home"), ".sdkman/candidates/java")));
            for (Path bundle : children(Path.of("/Library/Java/JavaVirtualMachines"))) {
                homes.add(bundle.resolve("Contents/Home"));
            }
            for (Path home : homes) {
                int feature = featureOf(home);
                if (feature >= 8) {
                    byFeature.putIfAbsent(feature, new Jdk(feature, home));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (String required :
                System.getenv().getOrDefault("TICKSWAP_REQUIRED_JDKS", "").split(" ", -1)) {
            if (!required.isEmpty() && !byFeature.containsKey(Integer.valueOf(required))) {
                throw new AssertionError("JDK " + required + " is missing; found " + byFeature.values()
                        + ". Add its home to TICKSWAP_TEST_JDKS");
            }
        }
        String only = System.getenv("TICKSWAP_ONLY_JDKS");
        if (only != null) {
            byFeature
                    .tailMap(OLDEST_SUPPORTED)
                    .keySet()
                    .retainAll(Stream.of(only.split(" ")).map(Integer::valueOf).toList());
        }
        byFeature.values().forEach(jdk -> System.out.println("Forked tests use " + jdk + " at " + jdk.home()));
        return List.copyOf(byFeature.values());
    }

    private static List<Path> children(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    private static int featureOf(Path home) throws IOException {
        if (!Files.exists(home.resolve("lib/ct.sym"))) {
            return 0;
        }
        if (!Files.exists(home.resolve("release"))) {
            // conda-forge's builds of 8 and 11 have no such file.
            return Files.exists(home.resolve("jre")) ? 8 : Files.exists(home.resolve("jmods/jdk.pack.jmod")) ? 11 : 0;
        }
        var release = new Properties();
        try (var in = Files.newInputStream(home.resolve("release"))) {
            release.load(in);
        }
        return Integer.parseInt(release.getProperty("JAVA_VERSION", "0").replaceAll("^\\D*(\\d+).*", "$1"));
    }
}
