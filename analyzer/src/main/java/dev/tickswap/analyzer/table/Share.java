package dev.tickswap.analyzer.table;

import dev.tickswap.analyzer.text.Units;

/** A part of a bar; {@code fraction} is from 0 to 1, and {@code amount} says it in the whole's own unit. */
public record Share(Kind kind, double fraction, String amount) {
    public record Kind(String label, Hue hue) {}

    /** As {@code busy worker 93%}. */
    public String label() {
        return kind.label() + " " + Units.percent(fraction, 1);
    }
}
