package dev.tickswap.analyzer.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The order of the slices of one JVM: in blocks, each a shuffle of about five slices of every arm.
 *
 * <p>Slices are not independent. The JVM and its traffic drift, a collection can fall on every second slice, and what
 * one arm leaves behind weighs on the next. So the verdicts rest on the shuffle and on nothing else. If two arms are
 * equal, then the slices would have measured the same whichever of the two had which, and within a block each way of
 * dealing them out was as likely. {@link RankTest} counts exactly those ways, so its error rate holds whatever the
 * slices have in common. That is true only while the order comes from here, and the test gets the same blocks.
 *
 * <p>Blocks keep a slow drift out of the pairs. Rounds of one slice an arm would keep out more, but ten rounds can fall
 * in only 1,024 ways, which is too few to share among the metrics of four arms; and with two arms, each would mostly
 * follow the other and inherit what that left behind. Two blocks of five fall in 63,504 ways.
 */
public final class Blocks {
    private static final int LEAST_SIZE = 5;

    private Blocks() {}

    /** Each arm {@code slices} times. */
    public static <T> List<T> order(List<T> arms, int slices, Random random) {
        List<T> order = new ArrayList<>();
        for (int size : sizes(slices)) {
            List<T> block = new ArrayList<>();
            arms.forEach(arm -> block.addAll(Collections.nCopies(size, arm)));
            Collections.shuffle(block, random);
            order.addAll(block);
        }
        return order;
    }

    /** The block that holds an arm's slice with this number, of {@code slices} in all. Both count from 1. */
    public static int of(int number, int slices) {
        return (number - 1) * count(slices) / slices + 1;
    }

    /** How many slices of each arm each block has. */
    static List<Integer> sizes(int slices) {
        int[] sizes = new int[count(slices)];
        IntStream.rangeClosed(1, slices).forEach(number -> sizes[of(number, slices) - 1]++);
        return IntStream.of(sizes).boxed().toList();
    }

    private static int count(int slices) {
        return Math.max(1, slices / LEAST_SIZE);
    }
}
