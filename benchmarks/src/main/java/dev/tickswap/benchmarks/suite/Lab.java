package dev.tickswap.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickswap.benchmarks.jmh.Backlog;
import dev.tickswap.benchmarks.jmh.Churn;
import dev.tickswap.benchmarks.jmh.CostProfiler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Takes measurements, each in a new JVM. Contenders take turns, so that a noisy minute does not fall on one of them. */
final class Lab {
    /** Indexes in a JMH result. Times are nanoseconds per operation. */
    static final int WALL = 0;

    static final int CPU = 1;
    static final int BYTES = 2;

    private static final List<String> HEAP = List.of("-XX:+UseG1GC", "-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch");

    /** JMH and Netty use Unsafe, of which newer JDKs warn among the tables. */
    private static final List<String> QUIET =
            Runtime.version().feature() >= 23 ? List.of("--sun-misc-unsafe-memory-access=allow") : List.of();

    private final int rounds;

    Lab(int rounds) {
        this.rounds = rounds;
    }

    /** Per contender, the median over the rounds of each number that {@code measure} gives. */
    List<double[]> medians(List<Contender> contenders, Function<Contender, double[]> measure) {
        return mediansOfRounds(
                contenders,
                () -> contenders.stream()
                        .map(contender -> {
                            // Otherwise the agent would keep each earlier recording beside the next.
                            Contender.RECORDING.toFile().delete();
                            return measure.apply(contender);
                        })
                        .toList());
    }

    /** The same, where one call measures a whole round and gives a result for each contender. */
    private List<double[]> mediansOfRounds(List<Contender> contenders, Supplier<List<double[]>> measureRound) {
        double[][][] results = new double[contenders.size()][rounds][];
        for (int round = 0; round < rounds; round++) {
            List<double[]> measured = measureRound.get();
            for (int index = 0; index < contenders.size(); index++) {
                results[index][round] = measured.get(index);
                System.err.println("  " + contenders.get(index).label() + " " + Arrays.toString(measured.get(index)));
            }
        }
        return Arrays.stream(results).map(Lab::columnMedians).toList();
    }

    List<double[]> churn(List<Contender> contenders, String victim, int pending, int producers) {
        System.err.println("cancel " + victim + " + schedule, " + pending + " pending, producers: " + producers);
        return medians(contenders, contender -> {
            double[] result = jmh(
                    contender,
                    new OptionsBuilder()
                            .include(Churn.class.getName() + "." + victim)
                            .param("pending", Integer.toString(pending))
                            .threads(producers));
            result[WALL] = 1 / result[WALL];
            return result;
        });
    }

    /** As {@link #churn}, by {@link Turns}, and without the bytes. */
    List<double[]> churnInTurns(List<Contender> contenders, String victim, int pending, int producers) {
        System.err.println(
                "in turns: cancel " + victim + " + schedule, " + pending + " pending, producers: " + producers);
        return mediansOfRounds(contenders, () -> Turns.churn(contenders, victim, pending, producers));
    }

    List<double[]> backlog(List<Contender> contenders, String phase) {
        System.err.println("backlog, " + phase);
        return medians(
                contenders,
                contender -> jmh(contender, new OptionsBuilder().include(Backlog.class.getName() + "." + phase)));
    }

    List<double[]> probe(List<Contender> contenders, Class<?> main, String... arguments) {
        System.err.println(main.getSimpleName() + " " + String.join(" ", arguments));
        return medians(contenders, contender -> run(contender, main, HEAP, arguments));
    }

    /** Runs a probe once, and returns the numbers on its last line. */
    static double[] run(Contender contender, Class<?> main, List<String> jvmArguments, String... arguments) {
        try {
            Process process = start(contender, main, jvmArguments, arguments);
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(main.getSimpleName() + " failed for " + contender.label());
            }
            return numbers(output.substring(output.lastIndexOf('\n') + 1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts a probe, whose first argument is the name of the contender's timers. */
    static Process start(Contender contender, Class<?> main, List<String> jvmArguments, String... moreArguments)
            throws IOException {
        List<String> command = new ArrayList<>();
        command.add(contender.javaHome().resolve("bin/java").toString());
        command.addAll(contender.javaHome().equals(Contender.OWN_JAVA) ? QUIET : List.of());
        command.addAll(jvmArguments);
        command.addAll(contender.jvmArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName(), contender.timers()));
        command.addAll(List.of(moreArguments));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    static double[] numbers(String line) {
        return Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    private static double[] jmh(Contender contender, ChainedOptionsBuilder options) {
        try {
            RunResult result = new Runner(options.param("timers", contender.timers())
                            .forks(1)
                            .jvmArgsPrepend(QUIET.toArray(String[]::new))
                            .jvmArgs(HEAP.toArray(String[]::new))
                            .jvmArgsAppend(contender.jvmArguments().toArray(String[]::new))
                            .addProfiler(CostProfiler.class)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .runSingle();
            return new double[] {result.getPrimaryResult().getScore(), score(result, "cpu"), score(result, "bytes")};
        } catch (RunnerException e) {
            throw new IllegalStateException("the benchmark failed for " + contender.label(), e);
        }
    }

    private static double score(RunResult result, String name) {
        return Objects.requireNonNull(result.getSecondaryResults().get(name)).getScore();
    }

    private static double[] columnMedians(double[][] rows) {
        return IntStream.range(0, rows[0].length)
                .mapToDouble(column -> StatUtils.percentile(
                        Arrays.stream(rows).mapToDouble(row -> row[column]).toArray(), 50))
                .toArray();
    }
}
