package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.BundledJar;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --agent} option of the commands that load the agent into a running JVM, as a mixin. */
class AgentJar {
    @Option(
            names = "--agent",
            paramLabel = "JAR",
            description = "Load this agent's jar, and not the one that came with this command.")
    private @Nullable Path jar;

    /** Connects to a JVM, which gets this jar if it has no agent. */
    TargetJvm connect(long pid, Consumer<String> notices) {
        AttachModule.require();
        return TargetJvm.connect(pid, this::path, notices);
    }

    /** Absolute. */
    private Path path() {
        return jar == null ? BundledJar.AGENT.find() : jar.toAbsolutePath();
    }
}
