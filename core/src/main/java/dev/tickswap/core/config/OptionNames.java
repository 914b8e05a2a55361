package dev.tickswap.core.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the option that a key names, or says what the user probably meant. */
final class OptionNames {
    private OptionNames() {}

    /**
     * @param bare whether it came without a value, and so may be a value that lacks its key
     * @throws OptionException if there is no such option
     */
    static Option named(String key, boolean bare) {
        Option found = Option.find(key);
        if (found != null && !(bare && (found == Option.TICK || found == Option.SPIN))) {
            return found;
        }
        String word = key.toLowerCase(Locale.ROOT);
        List<String> known = new ArrayList<>();
        List<String> choices = new ArrayList<>();
        for (Option option : Option.values()) {
            known.add(option.toString());
            for (String value : option.type.usage().split("\\|", -1)) {
                if (bare && value.matches("[a-z-]+") && !value.equals("true") && !value.equals("false")) {
                    choices.add(option + "=" + value);
                }
            }
        }
        String meant = !bare
                ? null
                : word.endsWith(".jfr")
                        ? Option.RECORD + "=" + key
                        : word.endsWith(".properties") ? Option.CONFIG + "=" + key : choiceLike(word, choices, known);
        if (meant == null) {
            throw unknown(key, key, known);
        }
        throw new OptionException(
                found == null
                        ? "unknown option " + Values.quoted(key) + "; write " + Values.abbreviated(meant)
                        : found + " needs a duration, as in " + found + "=" + found.type.defaultText()
                                + "; for the wake policy, write " + meant);
    }

    /** The {@code KEY=VALUE} whose value is this word, or is a typo away from it and nearer than any key. */
    private static @Nullable String choiceLike(String word, List<String> choices, List<String> keys) {
        String typed = Values.abbreviated(word);
        int least = Math.max(1, Math.min(3, Spelling.distance(typed, nearest(typed, keys))));
        String best = null;
        for (String choice : choices) {
            int distance = Spelling.distance(typed, choice.substring(choice.indexOf('=') + 1));
            if (distance < least) {
                least = distance;
                best = choice;
            }
        }
        return best;
    }

    /** The error for a key whose {@code part} is none of the {@code known} ones. */
    static OptionException unknown(String key, String part, List<String> known) {
        String nearest = nearest(Values.abbreviated(part).toLowerCase(Locale.ROOT), known);
        return new OptionException(
                "unknown option " + Values.quoted(key) + "; the nearest known one is \"" + nearest + "\"");
    }

    private static String nearest(String typed, List<String> known) {
        String nearest = known.get(0);
        for (String candidate : known) {
            if (Spelling.distance(typed, candidate) < Spelling.distance(typed, nearest)) {
                nearest = candidate;
            }
        }
        return nearest;
    }
}
