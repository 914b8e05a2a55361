package dev.tickswap.analyzer.cli;

import dev.tickswap.agent.config.OptionException;
import dev.tickswap.agent.config.Options;
import dev.tickswap.analyzer.BundledJar;
import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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

    @Option(
            names = "--agent",
            paramLabel = "JAR",
            description = "The agent's jar as that JVM sees it, if it cannot read the one that came with this command.")
    private @Nullable Path agent;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        AttachModule.require();
        out.print(pid == null ? listing() : attach(pid));
        out.flush();
        return Tickswap.DONE;
    }

    private static String listing() {
        List<TargetJvm.Listed> jvms = TargetJvm.list();
        if (jvms.isEmpty()) {
            return "This user runs no other JVM that can be listed.\n";
        }
        Table table = new Table(">PID", "COMMAND");
        jvms.forEach(jvm -> table.row(Long.toString(jvm.pid()), shortened(jvm.command())));
        return table.toString();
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
        Path jar = agent == null ? BundledJar.AGENT.find() : agent.toAbsolutePath();
        try (TargetJvm jvm = TargetJvm.connect(target)) {
            return Terminal.safe("Process " + target + ": " + jvm.loadAgent(jar, absolute)) + "\n";
        } catch (IOException e) {
            throw new UnusableInputException("lost contact with process " + target + ": " + e.getMessage(), e);
        }
    }
}
