package dev.tickswap.analyzer.table;

import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value in a row. JSON gets the value, a terminal the text, and a page all the rest too.
 *
 * @param value a string, or the number that the cell sorts by
 * @param detail a second line in small type, or empty
 * @param hint what pointing at the cell shows, as does the Details button; or empty
 * @param bar shares to draw under the text, or empty
 */
public record Cell(@Nullable Object value, String text, String detail, String hint, Tone tone, List<Share> bar) {
    /** Something that does not exist. It sorts after all that does, in both directions. */
    public static final Cell MISSING = of(null, "-");

    public static Cell of(@Nullable Object value, String text) {
        return new Cell(value, text, "", "", Tone.PLAIN, List.of());
    }

    public static Cell of(String text) {
        return of(text, text);
    }

    /** A class, method or call site, without its package. */
    public static Cell code(String qualifiedName) {
        return of(qualifiedName, Names.brief(qualifiedName)).withHint(qualifiedName);
    }

    public static Cell count(long count) {
        return of(count, Units.count(count));
    }

    public static Cell duration(long nanos) {
        return of(nanos, Units.duration(nanos));
    }

    public boolean isMissing() {
        return value == null;
    }

    public @Nullable Double number() {
        return value instanceof Number number ? Double.valueOf(number.doubleValue()) : null;
    }

    public Cell withDetail(String detail) {
        return new Cell(value, text, detail, hint, tone, bar);
    }

    public Cell withHint(String hint) {
        return new Cell(value, text, detail, hint, tone, bar);
    }

    public Cell withTone(Tone tone) {
        return new Cell(value, text, detail, hint, tone, bar);
    }

    public Cell withBar(List<Share> bar) {
        return new Cell(value, text, detail, hint, tone, bar);
    }
}
