package dev.tickswap.core.engine;

import java.util.List;

/** A wheel's shape: the width of its finest slot, and the slots of each level from the finest. */
public record Geometry(long tickNanos, List<Integer> slots) {}
