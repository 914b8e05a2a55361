package dev.tickswap.benchmarks.suite;

import java.util.List;
import java.util.Locale;

/** Prints tables on stdout, a row at a time. */
final class Markdown {
    private Markdown() {}

    static void table(String title, String... columns) {
        System.out.println("\n### " + title + "\n");
        row(columns);
        System.out.println("|---" + "|--:".repeat(columns.length - 1) + "|");
    }

    static void row(String... cells) {
        row(List.of(cells));
    }

    static void row(List<String> cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }

    static String whole(double value) {
        return String.format(Locale.ROOT, "%,d", Math.round(value));
    }

    static String tenths(double value) {
        return String.format(Locale.ROOT, "%,.1f", value);
    }

    static String times(double ratio) {
        return String.format(Locale.ROOT, "%.2fx", ratio);
    }
}
