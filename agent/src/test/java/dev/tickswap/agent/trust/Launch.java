package dev.tickswap.agent.trust;

import static java.util.stream.Collectors.joining;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command line for one of the programs. Its class path has the libraries named and nothing of the agent. */
final class Launch {
    static final String JDKS = "dev.tickswap.testing.Jdk#all";
    static final String PROGRAMS = "dev.tickswap.agent.trust.programs.";
    static final Path TEST_CLASSES = Jars.ROOT.resolve("agent/target/test-classes");

    private final Path recording;
    private final List<String> command = new ArrayList<>();
    private final List<Path> classPath = new ArrayList<>(List.of(TEST_CLASSES));
    private Map<String, String> environment = Map.of();

    Launch(Jdk jdk, Path folder) {
        recording = folder.resolve("run.jfr");
        // The JVM does not otherwise verify the JDK's classes, and so would trust whatever was woven into them.
        command.addAll(List.of(jdk.tool("java"), "-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal"));
    }

    /** The jar of a test dependency. */
    static Path jar(String artifact) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(Path::of)
                .filter(path -> path.getFileName().toString().matches(Pattern.quote(artifact) + "-\\d.*\\.jar"))
                .findFirst()
                .orElseThrow(() -> new AssertionError(artifact + " is not on the test class path"));
    }

    /** Adds the agent, with a recording. */
    Launch agent(String options) {
        return flags(Jars.agent(options + ",strict=true,record=" + recording));
    }

    /** Adds OpenTelemetry's agent. */
    Launch openTelemetry() {
        return flags("-javaagent:" + jar("opentelemetry-javaagent"))
                // Nothing may leave the machine: no exporter, and no detector that asks a cloud's metadata service.
                .flags("-Dotel.traces.exporter=none", "-Dotel.metrics.exporter=none", "-Dotel.logs.exporter=none")
                .flags("-Dotel.java.enabled.resource.providers="
                        + "io.opentelemetry.sdk.autoconfigure.EnvironmentResourceProvider")
                .flags("-Dotel.resource.providers.aws.enabled=false", "-Dotel.resource.providers.gcp.enabled=false")
                .flags("-Dotel.resource.providers.azure.enabled=false", "-Dotel.javaagent.logging=none");
    }

    Launch flags(String... flags) {
        command.addAll(List.of(flags));
        return this;
    }

    /** For a run that is mostly start-up. */
    Launch brief() {
        return flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    }

    Launch libraries(String... artifacts) {
        Stream.of(artifacts).map(Launch::jar).forEach(classPath::add);
        return this;
    }

    /** Adds other versions of libraries than the tests' own, by their jars' names. */
    Launch oldLibraries(String... jars) {
        Stream.of(jars).forEach(jar -> classPath.add(Jars.ROOT.resolve("agent/target/old-libraries/" + jar + ".jar")));
        return this;
    }

    Launch environment(Map<String, String> additions) {
        environment = additions;
        return this;
    }

    Fork.Result run(Class<?> program, Object... arguments) throws IOException, InterruptedException {
        flags("-cp", classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)), program.getName());
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        return run();
    }

    /** Runs a program that loads the agent itself, with a recording, from the two arguments that it is given. */
    Fork.Result runAttaching(Class<?> program, String options) throws IOException, InterruptedException {
        flags("-Djdk.attach.allowAttachSelf=true", "-XX:+EnableDynamicAgentLoading");
        return run(program, Jars.AGENT, options + ",record=" + recording);
    }

    Fork.Result run() throws IOException, InterruptedException {
        try (Fork fork = Fork.start(command, environment)) {
            return fork.finish();
        }
    }

    Recorded recorded() throws IOException {
        return new Recorded(recording);
    }
}
