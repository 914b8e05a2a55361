package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.TargetJvm;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that asks one thing of a running JVM, and prints the answer. */
abstract class RequestCommand extends Subcommand {
    @Mixin
    final PlainOutput output = new PlainOutput();

    /** Returns what to print. */
    interface Question {
        String ask(TargetJvm jvm) throws IOException;
    }

    final int answer(long pid, AgentJar agent, Question question) {
        output.check();
        try (TargetJvm jvm = agent.connect(pid, this::notice)) {
            output.write(question.ask(jvm));
            return Tickswap.DONE;
        } catch (IOException e) {
            throw new UnusableInputException("lost contact with process " + pid + ": " + e.getMessage(), e);
        }
    }
}
