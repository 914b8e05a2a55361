package dev.tickswap.core.config;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value that has swallowed what followed it: another option behind the wrong separator, or a comment. A path
 * or a glob would take that silently. A value in quotes is never questioned.
 */
final class SeparatorCheck {
    private static final String SUSPECT = ";,&|: \t#";

    private SeparatorCheck() {}

    /** @throws OptionException if the value, as typed, has swallowed something */
    static void check(String key, String typed, boolean inFile) {
        String mistake = find(key, typed, inFile);
        if (mistake != null) {
            throw new OptionException(mistake);
        }
    }

    /** The message for a value that has swallowed something; else null. */
    static @Nullable String find(String key, String typed, boolean inFile) {
        String value = Values.trimmed(typed);
        if (Values.isQuoted(typed) || !isSuspect(value)) {
            return null;
        }
        String lead = "the value of " + key + ", " + Values.quoted(value) + ", ";
        String unless = " (if that is part of the value, put the value in quotes)";
        String lower = value.toLowerCase(Locale.ROOT);
        Matcher comment = Pattern.compile("\\s([#!]|//|;\\s)|(?<=\\.jfr)#").matcher(lower);
        // "run #2.jfr" is a name, and "run.jfr # not old.jfr" is not.
        boolean commented = comment.find()
                && (!lower.endsWith(".jfr")
                        || lower.substring(0, comment.start()).strip().endsWith(".jfr"));
        Matcher next =
                Pattern.compile("([;,&|:]|\\s)\\s*([a-z-]+)\\s*(=|[;,]|$)").matcher(lower);
        for (int from = 0; next.find(from) && !(commented && comment.start() < next.start(1)); from = next.end(2)) {
            if (startsOption(next, lower.substring(0, next.start()), lower.substring(next.end()), inFile)) {
                String separator = next.group(1).isBlank() ? "a space" : "\"" + next.group(1) + "\"";
                return lead + "has the option " + next.group(2) + " in it; "
                        + (inFile ? "give each option a line of its own" : "the separator of options is a comma")
                        + ", not " + separator + unless;
            }
        }
        if (commented) {
            return lead + "ends in a comment; "
                    + (inFile ? "put a comment on a line of its own, after a #" : "options cannot have comments")
                    + unless;
        }
        return lower.endsWith(".jfr;") || (inFile && lower.endsWith(".jfr,"))
                ? lead + "ends in the separator \"" + value.charAt(value.length() - 1) + "\"; remove it" + unless
                : null;
    }

    private static boolean startsOption(Matcher next, String before, String after, boolean inFile) {
        Option option = Option.find(next.group(2));
        // On the command line a comma is still there only if it was doubled on purpose.
        if (option == null || (next.group(1).equals(",") && !inFile)) {
            return false;
        }
        if (before.strip().endsWith(".jfr") || before.strip().endsWith(".properties")) {
            return true;
        }
        // "my engine=heap/run.jfr" is a folder that is named after its options.
        boolean takesPath = option.type.kind() == ValueType.Kind.PATH;
        boolean goesOnAsPath = !takesPath && (after.contains("/") || after.contains("\\") || after.endsWith(".jfr"));
        return next.group(1).equals(";") || (next.group(3).equals("=") && !goesOnAsPath);
    }

    /** Spares nearly every JVM's start the regular expressions. */
    private static boolean isSuspect(String value) {
        for (int index = 0; index < value.length(); index++) {
            if (SUSPECT.indexOf(value.charAt(index)) >= 0) {
                return true;
            }
        }
        return false;
    }
}
