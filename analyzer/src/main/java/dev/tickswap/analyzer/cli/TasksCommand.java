package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.render.TaskListing;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.TaskList;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "tasks", description = "Lists what a running JVM has scheduled, when it runs next, and what has died.")
@SuppressWarnings("NullAway.Init")
final class TasksCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PID", converter = PidConverter.class, description = "The JVM.")
    private long pid;

    @Mixin
    private final AgentJar agent = new AgentJar();

    @Mixin
    private final PlainOutput output = new PlainOutput();

    @Override
    public Integer call() {
        output.check();
        AttachModule.require();
        try (TargetJvm jvm = agent.connect(pid, spec.commandLine())) {
            TaskList list = jvm.call(new Request.Tasks());
            if (list.installed()) {
                jvm.tellOfLoad();
            }
            TaskListing listing = new TaskListing(pid, list);
            output.write(output.isJson() ? listing.json() : listing.text());
        } catch (IOException e) {
            throw new UnusableInputException("lost contact with process " + pid + ": " + e.getMessage(), e);
        }
        return Tickswap.DONE;
    }
}
