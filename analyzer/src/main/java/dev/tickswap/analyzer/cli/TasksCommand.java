package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.render.TaskListing;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.TaskList;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "tasks", description = "Lists what a running JVM has scheduled, when it runs next, and what has died.")
final class TasksCommand extends RequestCommand {
    @Parameters(paramLabel = "PID", converter = PidConverter.class, description = "The JVM.")
    private long pid;

    @Mixin
    private final AgentJar agent = new AgentJar();

    @Override
    public Integer call() {
        return answer(pid, agent, jvm -> {
            TaskList list = jvm.call(new Request.Tasks());
            if (list.installed()) {
                jvm.tellOfLoad();
            }
            TaskListing listing = new TaskListing(pid, list);
            return output.isText() ? listing.text() : listing.json();
        });
    }
}
