package dev.tickswap.analyzer.text;

import java.util.List;
import java.util.regex.Pattern;

/** Names of classes, methods and call sites, shortened for prose and tables. */
public final class Names {
    private static final Pattern PACKAGE = Pattern.compile("^(\\p{Ll}\\w*+\\.)++(?=\\p{Lu})");
    private static final int MAX_LENGTH = 60;
    private static final String GAP = "...";

    private Names() {}

    /** Without its package, as {@code Server.sendBeat}, and without its middle if it is still very long. */
    public static String brief(String name) {
        return clipped(withoutPackage(name));
    }

    public static String withoutPackage(String name) {
        return PACKAGE.matcher(name).replaceFirst("");
    }

    /** Without its middle if it is very long. */
    public static String clipped(String name) {
        return clipped(name, MAX_LENGTH);
    }

    /** Without its middle if it has more than {@code length} characters. */
    public static String clipped(String name, int length) {
        if (name.codePointCount(0, name.length()) <= length) {
            return name;
        }
        int kept = Math.max(0, length - GAP.length()) / 2;
        return name.substring(0, name.offsetByCodePoints(0, kept))
                + GAP
                + name.substring(name.offsetByCodePoints(name.length(), -kept));
    }

    /** As {@code a, b and c}. There is at least one. */
    public static String joined(List<String> phrases) {
        int last = phrases.size() - 1;
        return last == 0 ? phrases.get(0) : String.join(", ", phrases.subList(0, last)) + " and " + phrases.get(last);
    }

    /** A scheduler's name in a sentence. */
    public static String quoted(String name) {
        return "\"" + clipped(name) + "\"";
    }
}
