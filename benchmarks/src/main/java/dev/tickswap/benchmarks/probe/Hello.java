package dev.tickswap.benchmarks.probe;

/** Does nothing, so that its whole run is start-up. */
public final class Hello {
    private Hello() {}

    public static void main(String[] args) {
        System.out.println(0);
    }
}
