package dev.tickswap.core.config;

import java.util.Arrays;

/** How far a typed word is from a known one. */
public final class Spelling {
    private Spelling() {}

    /** The fewest letters to add, drop or change, where two neighbours in the wrong order count as one. */
    public static int distance(String from, String to) {
        int[][] steps = new int[from.length() + 1][to.length() + 1];
        Arrays.setAll(steps[0], column -> column);
        for (int line = 1; line <= from.length(); line++) {
            steps[line][0] = line;
            for (int column = 1; column <= to.length(); column++) {
                int changed = steps[line - 1][column - 1] + (from.charAt(line - 1) == to.charAt(column - 1) ? 0 : 1);
                int fewest = Math.min(changed, Math.min(steps[line - 1][column], steps[line][column - 1]) + 1);
                boolean exchanged = line > 1
                        && column > 1
                        && from.charAt(line - 1) == to.charAt(column - 2)
                        && from.charAt(line - 2) == to.charAt(column - 1);
                steps[line][column] = exchanged ? Math.min(fewest, steps[line - 2][column - 2] + 1) : fewest;
            }
        }
        return steps[from.length()][to.length()];
    }
}
