package dev.tickswap.agent.config;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The agent's options, all checked: {@code KEY=VALUE,KEY=VALUE} laid over the config file that it may name. */
public final class Options {
    private final Map<Option, String> values = new EnumMap<>(Option.class);
    private final Profile topLevel;
    private final List<Rule> rules;
    private final @Nullable RecordSettings record;
    private final Set<SchedulerKind> sources;
    private final boolean strict;
    private final boolean verbose;
    private final boolean help;

    private Options(Map<Option, String> typed) {
        String configPath = typed.get(Option.CONFIG);
        ConfigFile file = configPath == null ? null : new ConfigFile(Values.path(Option.CONFIG, configPath));
        if (file != null) {
            values.putAll(file.topLevel());
        }
        values.putAll(typed);
        topLevel = Profile.of(Map.of(), values);
        rules = file == null ? List.of() : file.rules(values);
        record = RecordSettings.of(values);
        sources = Values.sources(values.getOrDefault(Option.SOURCES, "all"));
        strict = flag(Option.STRICT);
        verbose = flag(Option.VERBOSE);
        help = flag(Option.HELP);
    }

    /**
     * Reads an option string. Of two values for one key the later wins.
     *
     * @throws OptionException if a key, a value or the config file is wrong
     */
    public static Options parse(@Nullable String text) {
        return new Options(split(text == null ? "" : text));
    }

    /** Spells a path so that {@code record=} takes it literally. */
    public static String escapePath(Path path) {
        return path.toString().replace("%", "%%").replace(",", ",,");
    }

    /** Rewrites an option string so that it means the same to a JVM with another working directory. */
    public static String withAbsolutePaths(String text) {
        Map<Option, String> typed = split(text);
        RecordSettings record = new Options(typed).record;
        if (record != null) {
            Path here = Path.of(Path.of("").toAbsolutePath().toString().replace("%", "%%"));
            typed.put(Option.RECORD, here.resolve(record.pattern()).toString());
        }
        typed.computeIfPresent(
                Option.CONFIG, (option, path) -> Path.of(path).toAbsolutePath().toString());
        return join(typed);
    }

    public static String helpText() {
        return Option.help();
    }

    /** The settings of a scheduler whose creating stack has these classes, innermost first. */
    public Settings settingsFor(SchedulerKind kind, List<String> classNames) {
        for (String className : classNames) {
            for (Rule rule : rules) {
                if (rule.matches(className)) {
                    return rule.profile().settingsFor(kind);
                }
            }
        }
        return topLevel.settingsFor(kind);
    }

    /** Whether {@code sources} includes this kind. One that it leaves out is not touched at all. */
    public boolean records(SchedulerKind kind) {
        return sources.contains(kind);
    }

    public boolean hasRules() {
        return !rules.isEmpty();
    }

    public @Nullable RecordSettings record() {
        return record;
    }

    public boolean strict() {
        return strict;
    }

    public boolean verbose() {
        return verbose;
    }

    public boolean help() {
        return help;
    }

    /** The top-level options that were given, without the paths: recordings get passed around. */
    public String withoutPaths() {
        Map<Option, String> shown = new EnumMap<>(values);
        shown.remove(Option.RECORD);
        shown.remove(Option.CONFIG);
        return join(shown).toLowerCase(Locale.ROOT);
    }

    /** Whether any of these options is one that a scheduler has. */
    boolean setsSchedulers() {
        for (Option option : values.keySet()) {
            if (option.perScheduler) {
                return true;
            }
        }
        return hasRules();
    }

    private boolean flag(Option option) {
        return Values.flag(option, values.getOrDefault(option, "false"));
    }

    private static Map<Option, String> split(String text) {
        Map<Option, String> values = new EnumMap<>(Option.class);
        Option previous = null;
        boolean literalComma = false;
        for (String piece : text.split(",", -1)) {
            if (literalComma && previous != null) {
                values.put(previous, values.get(previous) + "," + piece);
                literalComma = false;
            } else if (piece.isBlank()) {
                // Two commas in a row are one comma of a path, and nothing anywhere else.
                literalComma = piece.isEmpty() && (previous == Option.RECORD || previous == Option.CONFIG);
            } else {
                String[] keyAndValue = piece.split("=", 2);
                previous = Option.named(Values.trimmed(keyAndValue[0]));
                values.put(previous, keyAndValue.length == 2 ? keyAndValue[1] : "");
            }
        }
        for (Map.Entry<Option, String> entry : values.entrySet()) {
            entry.setValue(Values.trimmed(entry.getValue()));
        }
        return values;
    }

    private static String join(Map<Option, String> values) {
        StringJoiner text = new StringJoiner(",");
        for (Map.Entry<Option, String> entry : values.entrySet()) {
            text.add(entry.getKey()
                    + (entry.getValue().isEmpty() ? "" : "=" + entry.getValue().replace(",", ",,")));
        }
        return text.toString();
    }
}
