package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Plan;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The agent options of one arm, checked.
 *
 * @param label the options as typed, and a number if another arm has the same
 * @param typed the options as typed, which is how a user would apply the advice; or {@link Arm#NO_AGENT}
 * @param options with absolute paths, since a start script may change its directory
 */
public record ArmOptions(String label, String typed, String folderName, String options) {
    /** The arms when none is named. */
    public static final List<String> DEFAULTS = List.of("engine=jdk", "engine=heap", "engine=wheel");

    private static final int MAX_FOLDER_NAME = 60;

    /**
     * Checks each option string as the agent will, and gives each a label and a folder of its own.
     *
     * @throws IllegalArgumentException which names the arm and what is wrong with it
     */
    public static List<ArmOptions> parse(List<String> typed) {
        List<ArmOptions> arms = new ArrayList<>();
        for (String text : typed) {
            boolean agentless = text.strip().equalsIgnoreCase(Arm.NO_AGENT);
            String name = agentless ? Arm.NO_AGENT : text.strip();
            String options = agentless ? "" : checked(text);
            arms.add(new ArmOptions(
                    Arm.distinct(
                            name, " #", arms.stream().map(ArmOptions::label).toList()),
                    name,
                    Arm.distinct(
                            folderName(text),
                            "-",
                            arms.stream().map(ArmOptions::folderName).toList()),
                    options));
        }
        return List.copyOf(arms);
    }

    static Plan plan(List<ArmOptions> arms, int runs, Duration warmup, boolean sliced) {
        return new Plan(
                arms.stream()
                        .map(arm -> new Plan.Entry(arm.label, arm.typed, arm.folderName))
                        .toList(),
                runs,
                warmup.toNanos(),
                sliced);
    }

    public boolean agentless() {
        return typed.equals(Arm.NO_AGENT);
    }

    /** The JVM flag that loads the agent with these options, and has each JVM record into {@code folder}. */
    String agentFlag(Path agentJar, Path folder) {
        String record = Options.escapePath(folder.toAbsolutePath()) + "/" + RecordedJvms.template("jfr");
        return "-javaagent:" + agentJar + "=" + options + ",record=" + record;
    }

    private static String checked(String text) {
        String problem;
        try {
            Options options = Options.parse(text);
            if (options.record() != null) {
                problem = "leave out record; each run is recorded into the --out folder";
            } else if (options.help()) {
                problem = "help would end the JVM before it runs";
            } else if (folderName(text).isEmpty()) {
                problem = "give agent options, such as engine=jdk";
            } else {
                return Options.withAbsolutePaths(text);
            }
        } catch (OptionException e) {
            problem = e.getMessage();
        }
        throw new IllegalArgumentException("--arm \"" + text + "\": " + problem);
    }

    /** {@code engine=wheel,tick=10ms} becomes {@code wheel-tick-10ms}. */
    private static String folderName(String text) {
        String name = text.toLowerCase(Locale.ROOT)
                .replaceAll("(^|,)\\s*engine\\s*=", ",")
                .replaceAll("[^a-z0-9]+", "-");
        return name.substring(0, Math.min(name.length(), MAX_FOLDER_NAME)).replaceAll("^-|-$", "");
    }
}
