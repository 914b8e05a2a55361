package dev.tickswap.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A {@code config} file: top-level options, and rules in the order of their first line. */
final class ConfigFile {
    private static final int MAX_BYTES = 1 << 20;
    private static final String RULE_PREFIX = "scheduler.";
    private static final String MATCH = "match";

    private final Path path;
    private final Map<Option, String> topLevel = new EnumMap<>(Option.class);
    private final Map<String, Map<Option, String>> ruleValues = new LinkedHashMap<>();
    private final Map<String, String> globs = new LinkedHashMap<>();

    ConfigFile(Path path) {
        this.path = path;
        try {
            for (Map.Entry<String, String> line : lines().entrySet()) {
                accept(line.getKey(), line.getValue());
            }
            Profile.of(topLevel);
        } catch (OptionException e) {
            throw new OptionException(path + ": " + e.getMessage());
        }
    }

    Map<Option, String> topLevel() {
        return topLevel;
    }

    List<Rule> rules(Profile inherited) {
        List<Rule> rules = new ArrayList<>();
        for (Map.Entry<String, Map<Option, String>> rule : ruleValues.entrySet()) {
            String name = RULE_PREFIX + rule.getKey();
            String glob = globs.getOrDefault(rule.getKey(), "");
            if (glob.isEmpty()) {
                throw new OptionException(
                        path + ": " + name + " matches nothing; add a line like " + name + ".match=com.example.*");
            }
            try {
                rules.add(new Rule(name, glob, rule.getValue(), inherited.with(rule.getValue()), new AtomicBoolean()));
            } catch (OptionException e) {
                throw new OptionException(path + ": " + name + ": " + e.getMessage());
            }
        }
        return List.copyOf(rules);
    }

    private Map<String, String> lines() {
        Map<String, String> lines = new LinkedHashMap<>();
        Properties inOrder = new Properties() {
            @Override
            public synchronized @Nullable Object put(Object key, Object value) {
                return lines.put(Values.trimmed((String) key).toLowerCase(Locale.ROOT), (String) value);
            }
        };
        try {
            inOrder.load(new StringReader(text()));
        } catch (IOException e) {
            throw new OptionException("cannot read this config file: " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw new OptionException("a backslash starts a malformed escape; write / or \\\\ in a path");
        }
        return lines;
    }

    private String text() throws IOException {
        try (InputStream in = new FileInputStream(path.toFile())) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new OptionException("a config file may be at most 1 MB");
            }
            String text = new String(bytes, UTF_8);
            if (text.indexOf('\0') >= 0) {
                throw new OptionException("this is not UTF-8 text; save the config file as UTF-8");
            }
            return text.replace("\ufeff", "").replace('\u00a0', ' ');
        }
    }

    private void accept(String key, String typed) {
        SeparatorCheck.check(key, typed, true);
        String value = Values.trimmed(typed);
        if (key.isEmpty() && value.isEmpty()) {
            return;
        }
        int lastDot = key.lastIndexOf('.');
        if (key.startsWith(RULE_PREFIX) && lastDot > RULE_PREFIX.length()) {
            acceptInRule(key, key.substring(RULE_PREFIX.length(), lastDot), key.substring(lastDot + 1), value);
        } else if (lastDot != key.indexOf('.')) {
            throw OptionNames.unknown(key, key, List.of(RULE_PREFIX + key.substring(key.indexOf('.') + 1)));
        } else if (key.startsWith(RULE_PREFIX)) {
            throw new OptionException(
                    "unknown option " + Values.quoted(key) + "; a rule's keys look like scheduler.NAME.match");
        } else if (OptionNames.named(key, value.isEmpty()) == Option.CONFIG) {
            throw new OptionException("a config file cannot name another; remove its config line");
        } else {
            topLevel.put(OptionNames.named(key, false), value);
        }
    }

    private void acceptInRule(String key, String rule, String part, String value) {
        Map<Option, String> values = ruleValues.computeIfAbsent(rule, name -> new EnumMap<>(Option.class));
        if (part.equals(MATCH)) {
            globs.put(rule, value);
            return;
        }
        List<String> known = new ArrayList<>(List.of(MATCH));
        for (Option option : Option.values()) {
            if (option.toString().equals(part)) {
                if (!option.scope.isPerScheduler()) {
                    throw new OptionException(
                            Values.quoted(key) + " cannot be set per scheduler; write " + option + " at the top level");
                }
                values.put(option, value);
                return;
            }
            if (option.scope.isPerScheduler()) {
                known.add(option.toString());
            }
        }
        throw OptionNames.unknown(key, part, known);
    }
}
