package dev.tickswap.analyzer.cli;

import dev.tickswap.core.config.Spelling;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what a mistyped command or flag was meant to be. Picocli's own guess counts letter pairs, and is often wrong. */
final class Mistyped {
    private static final int MOST_EDITS = 2;

    private Mistyped() {}

    /** The failure's message, or a better one if it is about an unknown word. */
    static String explain(ParameterException failure) {
        if (failure instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            CommandSpec command = failure.getCommandLine().getCommandSpec();
            String word = unmatched.getUnmatched().get(0);
            if (word.startsWith("-")) {
                return unknownFlag(word, command);
            }
            if (!command.subcommands().isEmpty()) {
                return unknownCommand(word, command);
            }
        }
        return String.valueOf(failure.getMessage());
    }

    static String unknownCommand(String word, CommandSpec root) {
        Collection<String> names = root.subcommands().keySet();
        return "unknown command \"" + word + "\"; "
                + nearest(word, names)
                        .map(name -> "did you mean " + name + "?")
                        .orElse("choose one of " + String.join(", ", names));
    }

    static String unknownFlag(String word, CommandSpec command) {
        String flag = word.split("=", 2)[0];
        List<String> names = command.optionsMap().keySet().stream()
                .filter(name -> name.startsWith("--"))
                .map(name -> name.substring(2))
                .toList();
        return "unknown option \"" + flag + "\""
                + nearest(flag.replaceFirst("^-+", ""), names)
                        .map(name -> "; did you mean --" + name + "?")
                        .orElse("");
    }

    /** The nearest name that the word is the start of, or a slip of the fingers away from. */
    private static Optional<String> nearest(String word, Collection<String> names) {
        String typed = word.toLowerCase(Locale.ROOT);
        int allowed = Math.min(MOST_EDITS, typed.length() / 2);
        return names.stream()
                .filter(name ->
                        (typed.length() > 2 && name.startsWith(typed)) || Spelling.distance(typed, name) <= allowed)
                .min(Comparator.comparingInt(name -> Spelling.distance(typed, name)));
    }
}
