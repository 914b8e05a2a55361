package dev.tickswap.analyzer.html;

import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What the templates see: a page, and how many items of each list there is room for. */
public record View(Page page, int items) {
    private static final int MAX_CHARS = 2_000;

    public <T> List<T> shown(List<T> all) {
        return all.subList(0, Math.min(all.size(), items));
    }

    /** A sentence about what {@link #shown} left out; empty if nothing. */
    public String rest(List<?> all) {
        return all.size() <= items
                ? ""
                : "The first %s of %s are shown; --format json has no such limit."
                        .formatted(Units.count(items), Units.count(all.size()));
    }

    /** Text of bounded length, with control and reordering characters spelled out. The templates escape the rest. */
    public static String text(String text) {
        return Terminal.safe(text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + "..." : text);
    }

    /** The same for several lines. */
    public static String lines(List<String> lines) {
        return lines.stream().map(View::text).collect(Collectors.joining("\n"));
    }

    /** A share from 0 to 1 as a CSS length. */
    public static String percent(double share) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * share);
    }
}
