package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.render.Json;
import dev.tickswap.analyzer.text.Terminal;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "detach", description = "Takes the agent out of a running JVM, and leaves the JDK's own timers.")
@SuppressWarnings("NullAway.Init")
final class DetachCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PID", converter = PidConverter.class, description = "The JVM.")
    private long pid;

    @Mixin
    private final PlainOutput output = new PlainOutput();

    @Override
    public Integer call() {
        output.check();
        AttachModule.require();
        try (TargetJvm jvm = new AgentJar().connect(pid, spec.commandLine())) {
            Optional<List<String>> said = jvm.detach();
            output.write(
                    output.isJson()
                            ? Json.write(Json.document()
                                    .put("pid", pid)
                                    .put("detached", said.isPresent())
                                    .putPOJO("notes", said.orElse(List.of())))
                            : said.map(this::text).orElse("Process " + pid + " has no agent.\n"));
        } catch (IOException e) {
            throw new UnusableInputException("lost contact with process " + pid + ": " + e.getMessage(), e);
        }
        return Tickswap.DONE;
    }

    private String text(List<String> notes) {
        StringBuilder text = new StringBuilder("Process " + pid + " runs on without the agent.\n");
        notes.forEach(note -> text.append(Terminal.safe(note)).append('\n'));
        return text.toString();
    }
}
