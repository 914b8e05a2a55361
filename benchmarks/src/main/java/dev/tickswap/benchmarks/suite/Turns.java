package dev.tickswap.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickswap.benchmarks.probe.ChurnOnCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/*
 * Measures contenders whose JVMs are all up at once, and take turns of a few hundredths of a second. A shared machine's speed
 * moves by a third from one second to the next, which hides a gap of a tenth between JVMs that run one after another.
 *
 * A contender that leaves work to a thread of its own must be measured alone, as that would fall into the next one's turn.
 */
final class Turns {
    static final List<String> HEAP = List.of("-XX:+UseG1GC", "-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch");
    private static final int WARM_UP_MILLIS = 600;
    private static final int TURN_MILLIS = 50;
    private static final int TURNS = 20;

    private Turns() {}

    /** Per contender, the wall and CPU nanoseconds of one operation, over all of its turns. */
    static List<double[]> churn(List<Contender> contenders, String victim, int pending, int producers) {
        List<Process> jvms = new ArrayList<>();
        try {
            for (Contender contender : contenders) {
                Process jvm = Lab.start(
                        contender,
                        ChurnOnCall.class,
                        HEAP,
                        victim,
                        Integer.toString(pending),
                        Integer.toString(producers));
                jvms.add(jvm);
                turn(jvm, WARM_UP_MILLIS);
                turn(jvm, WARM_UP_MILLIS);
            }
            double[][] sums = new double[jvms.size()][3];
            for (int turn = 0; turn < TURNS * jvms.size(); turn++) {
                double[] sum = sums[turn % jvms.size()];
                double[] more = turn(jvms.get(turn % jvms.size()), TURN_MILLIS);
                Arrays.setAll(sum, index -> sum[index] + more[index]);
            }
            return Arrays.stream(sums)
                    .map(sum -> new double[] {sum[1] / sum[0], sum[2] / sum[0]})
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            jvms.forEach(Process::destroy);
        }
    }

    private static double[] turn(Process jvm, int millis) throws IOException {
        jvm.outputWriter(UTF_8).append(millis + "\n").flush();
        return answer(jvm);
    }

    /** The numbers on a JVM's next line. */
    static double[] answer(Process jvm) throws IOException {
        String answer = jvm.inputReader(UTF_8).readLine();
        if (answer == null) {
            throw new IllegalStateException("a contender's JVM has ended");
        }
        return Lab.numbers(answer);
    }
}
