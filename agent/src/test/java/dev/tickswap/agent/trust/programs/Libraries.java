package dev.tickswap.agent.trust.programs;

/** Runs the programs of four libraries in one JVM. */
public final class Libraries {
    private Libraries() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        SpringApp.run("spring-plain-", false);
        SpringApp.run("spring-decorated-", true);
        ReactorApp.run();
        HikariApp.run();
        GuavaApp.run();
        // An idle thread of a library would keep the JVM for ten seconds, with or without the agent.
        System.exit(0);
    }
}
