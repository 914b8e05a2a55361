package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.render.Json;
import dev.tickswap.analyzer.text.Terminal;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "detach", description = "Takes the agent out of a running JVM, and leaves the JDK's own timers.")
final class DetachCommand extends RequestCommand {
    @Parameters(paramLabel = "PID", converter = PidConverter.class, description = "The JVM.")
    private long pid;

    @Override
    public Integer call() {
        return answer(pid, new AgentJar(), jvm -> {
            Optional<List<String>> said = jvm.detach();
            return output.isText()
                    ? said.map(this::text).orElse("Process " + pid + " has no agent.\n")
                    : Json.write(Json.document()
                            .put("pid", pid)
                            .put("detached", said.isPresent())
                            .putPOJO("notes", said.orElse(List.of())));
        });
    }

    private String text(List<String> notes) {
        StringBuilder text = new StringBuilder("Process " + pid + " runs on without the agent.\n");
        notes.forEach(note -> text.append(Terminal.safe(note)).append('\n'));
        return text.toString();
    }
}
