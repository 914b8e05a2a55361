package dev.tickswap.sample;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** The entry point. Exit status: 0 the outcome was right, 1 it was not, 2 wrong usage. */
public final class SampleApp {
    private static final String OPTIONS = """
            Usage: java -jar tickswap-sample-app.jar WORKLOAD [OPTIONS]

              --api executor|timer  the JDK API to use (default: executor)
              --size N              how much work; see each workload
              --duration TIME       real time to keep the load up, as 500ms, 10s or 5m
              --seed N              seed of every random choice (default: 1)
              --time-scale FACTOR   multiplies delays and the default duration; 0.1 is ten times quicker
              --decorate            wrap each executor task through decorateTask, as frameworks do

            Workloads:
            """;

    private SampleApp() {}

    public static void main(String[] args) throws InterruptedException {
        int status = execute(List.of(args), System.out, System.err);
        // Every other thread is a daemon, but for the one that blocks-exit leaves on purpose.
        if (status != 0) {
            System.exit(status);
        }
    }

    static int execute(List<String> args, PrintStream out, PrintStream err) throws InterruptedException {
        if (args.contains("--help") || args.contains("-h")) {
            out.print(usage());
            return 0;
        }
        if (args.isEmpty()) {
            err.print(usage());
            return 2;
        }
        try {
            Arguments arguments = Arguments.parse(args);
            Run run = new Run(arguments);
            String outcome = arguments.workload().perform(run);
            run.throwIfFailed();
            out.println(arguments.workload() + " on " + arguments.api() + ": ok, " + outcome);
            return 0;
        } catch (UsageException e) {
            err.println("sample-app: " + e.getMessage());
            return 2;
        } catch (WrongOutcomeException | IOException e) {
            err.println("sample-app: failed: " + e.getMessage());
            return 1;
        }
    }

    private static String usage() {
        StringBuilder text = new StringBuilder(OPTIONS);
        for (Workload workload : Workload.values()) {
            text.append("  %-23s  %s%n".formatted(workload, workload.summary()));
        }
        return text.toString();
    }
}
