package dev.tickswap.benchmarks.probe;

import java.io.IOException;

/** Keeps one core busy until its input ends. */
public final class Busy {
    private Busy() {}

    public static void main(String[] args) throws IOException {
        Thread spinner = new Thread(() -> {
            while (true) {
                Thread.onSpinWait();
            }
        });
        spinner.setDaemon(true);
        spinner.start();
        System.in.readAllBytes();
    }
}
