package dev.tickswap.analyzer.cli;

import static java.util.stream.Collectors.joining;

import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.render.Json;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.protocol.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "attach", description = "Loads the agent into a running JVM. With no PID, lists the JVMs.")
final class AttachCommand extends RequestCommand {
    private static final int LONGEST_COMMAND = 150;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "PID",
            converter = PidConverter.class,
            description = "The JVM.")
    private @Nullable Long pid;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "OPTIONS",
            description = "The agent's options, as engine=wheel,record=run.jfr. 'help' lists them.")
    private String options = "";

    @Mixin
    private final AgentJar agent = new AgentJar();

    @Override
    public Integer call() {
        // Parsed here first, so that a typing error never reaches the application.
        if (pid != null && !Options.parse(options).help()) {
            Request.Attach request = new Request.Attach(Options.withAbsolutePaths(options));
            return answer(pid, agent, jvm -> said(jvm.pid(), jvm.call(request).notes()));
        }
        output.check();
        output.write(pid == null ? listing() : Options.helpText());
        return Tickswap.DONE;
    }

    private String listing() {
        AttachModule.require();
        List<TargetJvm.Listed> jvms = TargetJvm.list();
        if (!output.isText()) {
            return Json.write(Json.document().putPOJO("jvms", jvms));
        }
        if (jvms.isEmpty()) {
            return "This user runs no other JVM that can be listed.\n";
        }
        return new Table<>(jvms)
                .figures("PID", jvm -> Cell.of(Long.toString(jvm.pid())))
                .text("COMMAND", jvm -> shortened(jvm.command()))
                .render("");
    }

    private static String shortened(String command) {
        return command.length() <= LONGEST_COMMAND ? command : command.substring(0, LONGEST_COMMAND) + "...";
    }

    private String said(long target, List<String> notes) {
        return output.isText()
                ? notes.stream().map(Terminal::safe).collect(joining("\n", "Process " + target + ": ", "\n"))
                : Json.write(Json.document().put("pid", target).putPOJO("notes", notes));
    }
}
