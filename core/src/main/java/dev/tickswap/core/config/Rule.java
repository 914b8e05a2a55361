package dev.tickswap.core.config;

import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Settings for the schedulers that are created with a matching class on the stack.
 *
 * @param name as {@code scheduler.NAME}
 * @param own the values of the rule itself
 * @param matched whether any scheduler has got this rule
 */
record Rule(String name, String glob, Map<Option, String> own, Profile profile, AtomicBoolean matched) {
    /** The same rule, after a swap has changed what it gives. */
    Rule on(Profile changed) {
        return new Rule(name, glob, own, changed, matched);
    }

    /** In the glob, {@code *} is any text and {@code ?} any character. Letter case does not matter. */
    boolean matches(String className) {
        int inGlob = 0;
        int inName = 0;
        int afterStar = -1;
        int starEnd = 0;
        // Only the last star is ever retried. A regular expression would take exponential time on many stars.
        while (inName < className.length()) {
            if (glob.startsWith("*", inGlob)) {
                afterStar = ++inGlob;
                starEnd = inName;
            } else if (glob.startsWith("?", inGlob) || glob.regionMatches(true, inGlob, className, inName, 1)) {
                inGlob++;
                inName++;
            } else if (afterStar >= 0) {
                inGlob = afterStar;
                inName = ++starEnd;
            } else {
                return false;
            }
        }
        return glob.substring(inGlob).replace("*", "").isEmpty();
    }
}
