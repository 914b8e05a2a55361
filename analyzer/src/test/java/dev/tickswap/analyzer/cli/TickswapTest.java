package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.testing.Fork;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TickswapTest {
    static Fork.Result run(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Tickswap.run(
                Tickswap.commandLine().setOut(new PrintWriter(out, true)).setErr(new PrintWriter(err, true)),
                arguments);
        return new Fork.Result(status, out.toString(), err.toString());
    }

    @Test
    void noCommandListsThem() {
        Fork.Result result = run();

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("Usage: tickswap", "report", "replay");
        assertThat(run("help").succeededQuietly().out()).isEqualTo(result.err());
    }

    @Test
    void everyCommandAnswersToHelpBeforeOrAfterIt() {
        for (String command : Tickswap.commandLine().getSubcommands().keySet()) {
            assertThat(run(command, "help").succeededQuietly().out())
                    .contains("Usage: tickswap " + command)
                    .isEqualTo(run("help", command).out());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reprot x.jfr                                 | did you mean report?
            help compar                                  | did you mean compare?
            REPLAY                                       | did you mean replay?
            banana                                       | choose one of demo, report
            report --fromat=json x.jfr                   | did you mean --format?
            compare a b -warmup 1s                       | did you mean --warmup?
            ab --rnus 3 java -version                    | did you mean --runs?
            ab --arm jdk --arm engine=wheel java         | engine=jdk
            ab                                           | give a COMMAND to run, or the --pid
            ab --pid 999999999 java                      | not both
            ab --slice 2s java                           | --slice goes with --pid
            ab --pid 999999999 --load true               | --load is for a COMMAND
            ab --pid 999999999 --slice 1ms               | 100ms or more
            ab --pid 999999999 --arm none --arm engine=jdk | --arm none needs a COMMAND, as only the agent can record
            ab --pid 999999999 --arm verbose --arm engine=jdk | nothing to swap
            """)
    void wrongUsageSaysWhatWasMeant(String line, String message) {
        Fork.Result result = run(line.split(" "));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }
}
