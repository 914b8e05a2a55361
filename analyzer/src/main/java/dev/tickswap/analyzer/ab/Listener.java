package dev.tickswap.analyzer.ab;

/** Is told how an experiment is getting on. */
@FunctionalInterface
public interface Listener {
    /** A line that the user should see. */
    void say(String line);

    /** One more run or slice has ended, as this line says. */
    default void ended(String line) {
        say(line);
    }
}
