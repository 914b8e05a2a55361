package dev.tickswap.analyzer.cli;

import static java.util.stream.Collectors.joining;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.render.Json;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.protocol.Request;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "attach", description = "Loads the agent into a running JVM. With no PID, lists the JVMs.")
@SuppressWarnings("NullAway.Init")
final class AttachCommand implements Callable<Integer> {
    private static final int LONGEST_COMMAND = 150;

    @Spec
    private CommandSpec spec;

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

    @Mixin
    private final PlainOutput output = new PlainOutput();

    @Override
    public Integer call() {
        output.check();
        AttachModule.require();
        output.write(pid == null ? listing() : attach(pid));
        return Tickswap.DONE;
    }

    private String listing() {
        List<TargetJvm.Listed> jvms = TargetJvm.list();
        if (output.isJson()) {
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

    private String attach(long target) {
        String absolute;
        try {
            // Checked here first, so that a typing error never reaches the application.
            if (Options.parse(options).help()) {
                return Options.helpText();
            }
            absolute = Options.withAbsolutePaths(options);
        } catch (OptionException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        try (TargetJvm jvm = agent.connect(target, spec.commandLine())) {
            List<String> said = jvm.call(new Request.Attach(absolute)).notes();
            return output.isJson()
                    ? Json.write(Json.document().put("pid", target).putPOJO("notes", said))
                    : said.stream().map(Terminal::safe).collect(joining("\n", "Process " + target + ": ", "\n"));
        } catch (IOException e) {
            throw new UnusableInputException("lost contact with process " + target + ": " + e.getMessage(), e);
        }
    }
}
