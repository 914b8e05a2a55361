package dev.tickswap.benchmarks.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A timer implementation and the JVM that it runs in.
 *
 * @param timers a name that {@code Timers.named} knows
 */
record Contender(String label, String timers, List<String> jvmArguments, Path javaHome) {
    static final Path OWN_JAVA = Path.of(System.getProperty("java.home"));
    static final Path AGENT = Path.of("agent/target/tickswap-agent.jar");
    static final Path RECORDING = Path.of("benchmarks/target/benchmark.jfr");

    static final Contender STOCK = new Contender("stock JDK", "executor", List.of());
    static final Contender NOTHING = new Contender(
            "no queue (the limit)", "nothing", List.of("--add-opens=java.base/java.util.concurrent=ALL-UNNAMED"));
    static final Contender NETTY = new Contender("Netty", "netty", List.of());
    static final Contender KAFKA = new Contender("Kafka", "kafka", List.of());
    static final Contender FORK_JOIN = new Contender("ForkJoinPool", "forkjoin", List.of());
    static final Contender WHEEL = agent("wheel");
    static final Contender HEAP = agent("heap");
    static final Contender JDK = agent("jdk");

    Contender(String label, String timers, List<String> jvmArguments) {
        this(label, timers, jvmArguments, OWN_JAVA);
    }

    static Contender recorded(String options) {
        return agent(options + ",record=" + RECORDING);
    }

    /** The executor under the shipped agent. The options start with the engine's name. */
    static Contender agent(String options) {
        return new Contender(
                "`" + options.replace("=" + RECORDING, "") + "`",
                "executor",
                List.of(
                        "-javaagent:" + AGENT + "=strict=true,engine=" + options,
                        "-Dbenchmark.swapped=" + !options.startsWith("jdk")));
    }

    /** The other libraries, with the JDK's newest scheduler where there is one. */
    static List<Contender> peers() {
        List<Contender> peers = new ArrayList<>(List.of(NETTY, KAFKA));
        if (Runtime.version().feature() >= 25) {
            peers.add(FORK_JOIN);
        }
        return peers;
    }

    static List<Contender> allBehindTimer(List<Contender> contenders) {
        return contenders.stream().map(Contender::behindTimer).toList();
    }

    Contender behindTimer() {
        return new Contender(label, "timer", jvmArguments, javaHome);
    }

    Contender on(Path otherJava) {
        return new Contender(label, timers, jvmArguments, otherJava);
    }
}
