package dev.tickswap.analyzer;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The jars that ship with the analyzer: beside it in the distribution, and in their own modules in a checkout. */
public enum BundledJar {
    AGENT("agent"),
    SAMPLE_APP("sample-app");

    private final String module;

    BundledJar(String module) {
        this.module = module;
    }

    /**
     * The jar's absolute path.
     *
     * @throws UnusableInputException if it is in neither place
     */
    public Path find() {
        return findFrom(Path.of(URI.create(BundledJar.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString())));
    }

    /** {@code analyzer} is {@code lib/tickswap.jar}, {@code analyzer/target/tickswap.jar} or the classes beside it. */
    Path findFrom(Path analyzer) {
        String name = "tickswap-" + module + ".jar";
        Path distributed = analyzer.resolveSibling(name);
        if (Files.isRegularFile(distributed)) {
            return distributed;
        }
        Path built = analyzer.resolveSibling(Path.of("..", "..", module, "target", name))
                .normalize();
        if (Files.isRegularFile(built)) {
            return built;
        }
        throw new UnusableInputException("cannot find " + name + " in " + analyzer.getParent() + " or "
                + built.getParent() + "; keep the three jars in one folder, or build them with mvn package");
    }
}
