package dev.tickswap.core.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The agent's options, all checked: {@code KEY=VALUE,KEY=VALUE} laid over the config file that it may name. */
public final class Options {
    private final Map<Option, String> values;
    private final Profile topLevel;
    private final List<Rule> rules;
    private final Map<Option, Object> parsed;

    private Options(Map<Option, String> values, Profile topLevel, List<Rule> rules) {
        this.values = values;
        this.topLevel = topLevel;
        this.rules = rules;
        parsed = Option.parse(values);
    }

    /**
     * Reads an option string. Of two values for one key the later wins.
     *
     * @throws OptionException if a key, a value or the config file is wrong
     */
    public static Options parse(@Nullable String text) {
        return of(OptionText.split(text == null ? "" : text));
    }

    /** The same for an agent that is loaded into a running JVM: it only observes, unless an engine is named. */
    public static Options parseForAttach(String text) {
        Map<Option, String> typed = OptionText.split(text);
        if (!of(typed).values.containsKey(Option.ENGINE)) {
            typed.put(Option.ENGINE, "jdk");
        }
        return of(typed);
    }

    /**
     * The same for a swap.
     *
     * @throws OptionException also if none of the options is a scheduler's
     */
    public static Options parseForSwap(String text) {
        Options options = parse(text);
        if (!options.hasRules() && options.only(true).isEmpty()) {
            throw new OptionException("there is nothing to swap; give an engine or a policy, such as engine=wheel,"
                    + " engine=jdk or cancel=remove");
        }
        return options;
    }

    private static Options of(Map<Option, String> typed) {
        String configPath = typed.get(Option.CONFIG);
        ConfigFile file =
                configPath == null ? null : new ConfigFile(Path.of(ValueType.path(Option.CONFIG, configPath)));
        Map<Option, String> values = new EnumMap<>(Option.class);
        if (file != null) {
            values.putAll(file.topLevel());
        }
        values.putAll(typed);
        Profile topLevel = Profile.of(values);
        return new Options(values, topLevel, file == null ? List.of() : file.rules(topLevel));
    }

    /** Spells a path so that {@code record=} takes it literally. */
    public static String escapePath(Path path) {
        return path.toString().replace("%", "%%").replace(",", ",,");
    }

    /** Rewrites an option string so that it means the same to a JVM with another working directory. */
    public static String withAbsolutePaths(String text) {
        Map<Option, String> typed = OptionText.split(text);
        RecordSettings record = of(typed).record();
        if (record != null) {
            Path here = Path.of(Path.of("").toAbsolutePath().toString().replace("%", "%%"));
            typed.put(Option.RECORD, here.resolve(record.pattern()).toString());
        }
        typed.computeIfPresent(
                Option.CONFIG, (option, path) -> Path.of(path).toAbsolutePath().toString());
        return OptionText.join(typed);
    }

    /** The file that an option string names with {@code config}, if any. */
    public static @Nullable Path configIn(String text) {
        String path = OptionText.split(text).get(Option.CONFIG);
        return path == null ? null : Path.of(path);
    }

    /** The same options, with another path for their config file. */
    public static String withConfig(String text, Path file) {
        Map<Option, String> typed = OptionText.split(text);
        typed.put(Option.CONFIG, file.toString());
        return OptionText.join(typed);
    }

    public static String helpText() {
        return Option.help();
    }

    /** The settings of a scheduler whose creating stack has these classes, innermost first. */
    public Settings settingsFor(SchedulerKind kind, List<String> classNames) {
        return profileFor(classNames).settingsFor(kind);
    }

    public Profile profileFor(List<String> classNames) {
        Rule rule = ruleFor(classNames);
        return rule == null ? topLevel : rule.profile();
    }

    /** What a swap with these options makes of a scheduler that has this profile. */
    public Profile appliedTo(Profile present, List<String> classNames) {
        Rule rule = ruleFor(classNames);
        Profile changed = present.with(values);
        return rule == null ? changed : changed.with(rule.own());
    }

    /**
     * What new schedulers get after a swap of all with {@code change}. As for those that exist, the swap wins over the
     * rules from before it.
     */
    public Options after(Options change) {
        Map<Option, String> changed = change.only(true);
        Profile newTopLevel = topLevel.with(changed);
        List<Rule> newRules = new ArrayList<>();
        for (Rule rule : change.rules) {
            newRules.add(rule.on(newTopLevel.with(rule.own())));
        }
        for (Rule rule : rules) {
            if (change.rules.stream().noneMatch(newer -> newer.glob().equals(rule.glob()))) {
                newRules.add(rule.on(rule.profile().with(changed)));
            }
        }
        return new Options(Profile.layered(values, changed), newTopLevel, List.copyOf(newRules));
    }

    /** What a swap loads the agent with: whatever is for the JVM as a whole, and schedulers as they are. */
    public Options jvmOptionsOnly() {
        Map<Option, String> own = only(false);
        own.remove(Option.CONFIG);
        own.put(Option.ENGINE, "jdk");
        return of(own);
    }

    /** Whether {@code sources} includes this kind. One that it leaves out is not touched at all. */
    public boolean records(SchedulerKind kind) {
        return sources().contains(kind);
    }

    public boolean hasRules() {
        return !rules.isEmpty();
    }

    public @Nullable RecordSettings record() {
        return values.containsKey(Option.RECORD)
                ? new RecordSettings(
                        (String) value(Option.RECORD),
                        (Long) value(Option.RECORD_MAX_SIZE),
                        (Long) value(Option.RECORD_MAX_AGE),
                        (Integer) value(Option.RECORD_KEEP))
                : null;
    }

    public boolean strict() {
        return (Boolean) value(Option.STRICT);
    }

    public boolean verbose() {
        return (Boolean) value(Option.VERBOSE);
    }

    public boolean help() {
        return (Boolean) value(Option.HELP);
    }

    /** The top-level options that were given, without the paths: recordings get passed around. */
    public String withoutPaths() {
        Map<Option, String> shown = new EnumMap<>(values);
        for (Option option : values.keySet()) {
            if (option.type.kind() == ValueType.Kind.PATH) {
                shown.remove(option);
            }
        }
        return OptionText.join(shown).toLowerCase(Locale.ROOT);
    }

    /** What a new scheduler gets, for a sentence. The engine is named even if it is the default. */
    public String forNewSchedulers() {
        Map<Option, String> shown = only(true);
        if (!topLevel.hasOwnEngine(SchedulerKind.EXECUTOR) || !topLevel.hasOwnEngine(SchedulerKind.TIMER)) {
            shown.putIfAbsent(Option.ENGINE, "wheel");
        }
        return OptionText.join(shown).toLowerCase(Locale.ROOT) + (hasRules() ? ", or what a rule gives them" : "");
    }

    /**
     * The options among these that an agent with {@code inForce} does not follow, as an option string.
     *
     * @param ofSchedulers whether to list the schedulers' options too, and not only those of the JVM as a whole
     */
    public String ignoredBy(Options inForce, boolean ofSchedulers) {
        StringJoiner ignored = new StringJoiner(",");
        for (Map.Entry<Option, String> entry : values.entrySet()) {
            Option option = entry.getKey();
            String present = inForce.values.getOrDefault(option, option.type.defaultText());
            boolean differs = switch (option) {
                case SOURCES, VERBOSE -> !value(option).equals(inForce.value(option));
                case CONFIG -> ofSchedulers && hasRules();
                default -> ofSchedulers && option.scope.isPerScheduler() && !present.equalsIgnoreCase(entry.getValue());
            };
            if (differs) {
                ignored.add(OptionText.join(Map.of(option, entry.getValue())));
            }
        }
        return ignored.toString();
    }

    /** A sentence for each option that can change nothing, whatever schedulers the JVM makes. */
    public List<String> withoutEffect() {
        List<String> sentences = new ArrayList<>();
        for (Map.Entry<Option, String> entry : values.entrySet()) {
            List<Effects.Use> uses = usesOf(topLevel);
            for (Rule rule : rules) {
                if (!rule.own().containsKey(entry.getKey())) {
                    uses.addAll(usesOf(rule.profile()));
                }
            }
            sentences.addAll(Effects.withoutEffect("", Map.of(entry.getKey(), entry.getValue()), uses));
        }
        for (Rule rule : rules) {
            sentences.addAll(Effects.withoutEffect(rule.name() + ".", rule.own(), usesOf(rule.profile())));
        }
        sentences.addAll(boundsWithoutRecord());
        return sentences;
    }

    /** The same for a swap, whose options have reached these schedulers. */
    public List<String> withoutEffectOn(List<Effects.Use> uses) {
        List<String> sentences = Effects.withoutEffect("", values, uses);
        sentences.addAll(boundsWithoutRecord());
        sentences.addAll(unmatchedRules());
        return sentences;
    }

    /** A sentence for each rule that no scheduler has matched so far. */
    public List<String> unmatchedRules() {
        List<String> sentences = new ArrayList<>();
        for (Rule rule : rules) {
            if (!rule.matched().get()) {
                sentences.add("The rule " + rule.name() + " has had no effect, as no scheduler has matched "
                        + Values.quoted(rule.glob()) + (rules.size() > 1 ? " ahead of another rule." : "."));
            }
        }
        return sentences;
    }

    private @Nullable Rule ruleFor(List<String> classNames) {
        for (String className : classNames) {
            for (Rule rule : rules) {
                if (rule.matches(className)) {
                    rule.matched().set(true);
                    return rule;
                }
            }
        }
        return null;
    }

    private List<Effects.Use> usesOf(Profile profile) {
        List<Effects.Use> uses = new ArrayList<>();
        for (SchedulerKind kind : sources()) {
            if (kind.isSwappable()) {
                uses.add(new Effects.Use(profile, kind));
            }
        }
        return uses;
    }

    private List<String> boundsWithoutRecord() {
        List<String> sentences = new ArrayList<>();
        for (Option option : values.keySet()) {
            if (option.scope == Scope.RECORD_FILE && !values.containsKey(Option.RECORD)) {
                sentences.add(
                        option + "=" + values.get(option) + " has no effect, as " + option.scope.whyNoEffect + ".");
            }
        }
        return sentences;
    }

    private Map<Option, String> only(boolean perScheduler) {
        Map<Option, String> some = new EnumMap<>(Option.class);
        for (Map.Entry<Option, String> entry : values.entrySet()) {
            if (entry.getKey().scope.isPerScheduler() == perScheduler) {
                some.put(entry.getKey(), entry.getValue());
            }
        }
        return some;
    }

    @SuppressWarnings("unchecked")
    private Set<SchedulerKind> sources() {
        return (Set<SchedulerKind>) value(Option.SOURCES);
    }

    private Object value(Option option) {
        return option.in(parsed);
    }
}
