package dev.tickswap.testing;

import java.nio.file.Path;

/** The shipped jars, for tests that run after packaging. */
public final class Jars {
    public static final Path ROOT =
            Path.of(System.getProperty("tickswap.root", "..")).toAbsolutePath();
    public static final Path AGENT = ROOT.resolve("agent/target/tickswap-agent.jar");
    public static final Path ANALYZER = ROOT.resolve("analyzer/target/tickswap.jar");
    public static final Path SAMPLE_APP = ROOT.resolve("sample-app/target/tickswap-sample-app.jar");

    private Jars() {}

    /** The JVM flag that loads the agent with these options. */
    public static String agent(String options) {
        return "-javaagent:" + AGENT + "=" + options;
    }
}
