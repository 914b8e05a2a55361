package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * The language of {@code --fail-if}: {@code NAME OPERATOR VALUE}. A command declares the names that it knows and how
 * to read each from its result, of type {@code T}. A name may have many values, one per scheduler or per comparison,
 * say; an expression holds if it is true of any.
 */
final class FailIf<T> {
    private static final Pattern EXPRESSION = Pattern.compile("\\s*([\\w.-]+)\\s*(>=|<=|!=|==|>|<|=)\\s*(\\S.*?)\\s*");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,3}(,\\d{3})+|\\d*\\.?\\d+");

    private static final int HINTS = 4;
    private static final int TYPOS = 2;

    private final Map<String, Name<T>> names = new LinkedHashMap<>();
    private final @Nullable String whyLacking;

    /** Makes a condition from an operator and a value, or throws {@link IllegalArgumentException}. */
    private interface Name<T> {
        Condition<T> compare(String operator, String value);
    }

    /** Gives the value for which it is true, as text. */
    private interface Condition<T> {
        Optional<String> witness(T result);
    }

    /** Thrown by a name's function when the result has no such figure. The message says why, as {@code no timer fired}. */
    static final class NothingToMeasure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NothingToMeasure(String reason) {
            super(reason);
        }
    }

    /** Parsed expressions. */
    interface Gate<T> {
        /**
         * Prints a line on stderr for each expression that holds or has nothing to measure, and returns the exit
         * status. One that holds is a verdict whatever the others lack.
         */
        int exitStatus(T result);
    }

    FailIf() {
        this(null);
    }

    /** With {@code whyLacking}, what it does not know is no wrong usage, but has nothing to measure for that reason. */
    FailIf(@Nullable String whyLacking) {
        this.whyLacking = whyLacking;
    }

    /** Declares a name whose values are nanoseconds, and which is compared with a duration. */
    FailIf<T> duration(String name, Function<T, Stream<? extends Number>> values) {
        names.put(name, (operator, value) -> {
            long limit = Units.parseDuration(value)
                    .orElseThrow(() -> new IllegalArgumentException(
                            name + " takes a duration with a unit (ns, us, ms, s, m, h, d), such as 5ms"));
            return result -> first(values.apply(result), operator, (double) limit)
                    .map(nanos -> Units.duration(nanos.longValue()));
        });
        return this;
    }

    /** Declares a name whose values are counts or ratios. */
    FailIf<T> number(String name, Function<T, Stream<? extends Number>> values) {
        names.put(name, (operator, value) -> {
            if (!NUMBER.matcher(value).matches()) {
                throw new IllegalArgumentException(name + " takes a number without a unit");
            }
            double limit = Double.parseDouble(value.replace(",", ""));
            return result -> first(values.apply(result), operator, limit)
                    .map(found -> found instanceof Double ratio && Double.isFinite(ratio)
                            ? Units.decimal(ratio)
                            : found.toString());
        });
        return this;
    }

    /** Declares a name whose values are among {@code choices}, and which takes only {@code =} and {@code !=}. */
    FailIf<T> choice(String name, List<String> choices, Function<T, Stream<String>> values) {
        return words(name, choices, false, values);
    }

    /** Like {@link #choice} for choices in rising order, which take every operator. */
    FailIf<T> scale(String name, List<String> choices, Function<T, Stream<String>> values) {
        return words(name, choices, true, values);
    }

    private FailIf<T> words(String name, List<String> choices, boolean ordered, Function<T, Stream<String>> values) {
        names.put(name, (operator, value) -> {
            int wanted = choices.indexOf(value.toLowerCase(Locale.ROOT));
            if (wanted < 0) {
                throw new IllegalArgumentException(
                        "unknown " + name + "; " + hint(value.toLowerCase(Locale.ROOT), choices, "choices"));
            }
            if (!ordered && (operator.startsWith("<") || operator.startsWith(">"))) {
                throw new IllegalArgumentException(name + " takes = or !=");
            }
            Predicate<String> holds = word -> holds(choices.indexOf(word), operator, wanted);
            return result -> values.apply(result).filter(holds).findFirst();
        });
        return this;
    }

    /**
     * Parses the expressions. Call it before the work.
     *
     * @throws WrongUsageException which says what could have been written
     */
    Gate<T> parse(CommandLine command, List<String> expressions) {
        List<Function<T, Optional<String>>> checks = new ArrayList<>();
        for (String expression : expressions) {
            try {
                checks.add(parse(expression));
            } catch (IllegalArgumentException e) {
                String reason = whyLacking;
                if (reason == null) {
                    throw new WrongUsageException("--fail-if \"" + expression + "\": " + e.getMessage());
                }
                checks.add(result -> {
                    throw new NothingToMeasure(reason);
                });
            }
        }
        return result -> {
            boolean held = false;
            boolean unmeasured = false;
            for (int i = 0; i < checks.size(); i++) {
                Optional<String> line;
                try {
                    line = checks.get(i).apply(result);
                    held |= line.isPresent();
                } catch (NothingToMeasure e) {
                    line = Optional.of(
                            "--fail-if " + expressions.get(i).strip() + " has nothing to measure: " + e.getMessage());
                    unmeasured = true;
                }
                line.ifPresent(text -> Tickswap.complain(command, text));
            }
            return held ? Tickswap.GATE_HELD : unmeasured ? Tickswap.UNUSABLE_INPUT : Tickswap.DONE;
        };
    }

    private Function<T, Optional<String>> parse(String expression) {
        Matcher parts = EXPRESSION.matcher(expression);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "write a name, one of > >= < <= = !=, and a value, in quotes so that the shell leaves > alone");
        }
        String typed = parts.group(1).toLowerCase(Locale.ROOT);
        // Reports print "p99.9".
        Name<T> name = names.get(typed.replace("p99.9", "p999"));
        if (name == null) {
            throw new IllegalArgumentException("unknown name; " + nameHint(typed));
        }
        Condition<T> condition = name.compare(parts.group(2), parts.group(3));
        return result -> condition
                .witness(result)
                .map(value -> "--fail-if " + expression.strip() + " holds: " + typed + " is " + value);
    }

    /** The names that begin as this one does, or else how all the names begin. */
    private String nameHint(String typed) {
        Map<String, List<String>> groups = names.keySet().stream()
                .collect(Collectors.groupingBy(FailIf::group, LinkedHashMap::new, Collectors.toList()));
        if (groups.keySet().stream().anyMatch(group -> Spelling.distance(group, group(typed)) <= TYPOS)) {
            return hint(typed, names.keySet(), "names");
        }
        return groups.entrySet().stream()
                .map(group -> group.getValue().size() == 1 ? group.getValue().get(0) : group.getKey() + ".*")
                .collect(Collectors.joining(" ", "there are ", ""));
    }

    private static String group(String name) {
        return name.replaceFirst("[.-].*", "");
    }

    /** A few of the known words, nearest first, or all of them if they are few. */
    static String hint(String typed, Collection<String> known, String noun) {
        if (known.size() <= HINTS) {
            return "choose one of " + String.join(", ", known);
        }
        return known.stream()
                .sorted(Comparator.comparing((String word) -> !word.startsWith(group(typed)))
                        .thenComparingInt(word -> Spelling.distance(typed, word)))
                .limit(HINTS)
                .collect(Collectors.joining(", ", "the nearest " + noun + " are ", ""));
    }

    private static Optional<? extends Number> first(Stream<? extends Number> values, String operator, double limit) {
        return values.filter(value -> holds(value.doubleValue(), operator, limit))
                .findFirst();
    }

    private static boolean holds(double value, String operator, double limit) {
        return switch (operator) {
            case ">" -> value > limit;
            case ">=" -> value >= limit;
            case "<" -> value < limit;
            case "<=" -> value <= limit;
            case "!=" -> value != limit;
            default -> value == limit;
        };
    }
}
