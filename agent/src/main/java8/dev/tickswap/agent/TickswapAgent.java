package dev.tickswap.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Paths;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The entry point. It alone is compiled for Java 8, so that a {@code JAVA_TOOL_OPTIONS} that reaches an old JVM does not
 * abort it. It names no other class of the agent in its code, as the verifier would load that.
 */
public final class TickswapAgent {
    private static final int OLDEST_JAVA = 17;
    private static final int FAILED = 3;

    private TickswapAgent() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        if (javaVersion() >= OLDEST_JAVA) {
            Class.forName("dev.tickswap.agent.install.Installer")
                    .getMethod("usage")
                    .invoke(null);
        } else {
            refuse(true, "");
        }
    }

    public static void premain(@Nullable String options, Instrumentation instrumentation) throws Exception {
        if (javaVersion() >= OLDEST_JAVA) {
            start("premain", options, instrumentation);
        } else if (options != null && isStrict(options)) {
            refuse(true, "; stopping, as strict is set");
        } else {
            refuse(false, "; the application runs without it");
        }
    }

    public static void agentmain(@Nullable String options, Instrumentation instrumentation) throws Exception {
        if (javaVersion() >= OLDEST_JAVA) {
            start("agentmain", options, instrumentation);
        } else {
            refuse(false, "; the application runs without it");
        }
    }

    private static void start(String entry, @Nullable String options, Instrumentation instrumentation)
            throws ReflectiveOperationException {
        Method start = Class.forName("dev.tickswap.agent.AgentLoader")
                .getDeclaredMethod("start", String.class, String.class, Instrumentation.class);
        start.invoke(null, entry, options, instrumentation);
    }

    /** Java 8 calls itself 1.8. */
    private static int javaVersion() {
        String version = System.getProperty("java.specification.version", "");
        return Integer.parseInt(version.substring(version.indexOf('.') + 1));
    }

    private static void refuse(boolean stop, String outcome) {
        System.err.println("tickswap: the agent needs Java " + OLDEST_JAVA + " or later, and this is Java "
                + javaVersion() + outcome);
        if (stop) {
            System.exit(FAILED);
        }
    }

    /** The options' parser cannot run here, so only this option is read: from the text, or else from its config file. */
    private static boolean isStrict(String options) {
        String lines = options.replace(",,", "\0").replace(',', '\n').replace('\0', ',');
        String strict = value("strict", lines);
        String config = value("config", lines);
        try {
            if (strict == null && config != null) {
                strict = value("strict", new String(Files.readAllBytes(Paths.get(config)), StandardCharsets.UTF_8));
            }
        } catch (IOException | InvalidPathException e) {
            return false;
        }
        return strict != null && !strict.equalsIgnoreCase("false");
    }

    /** The last value of a key, without its quotes. */
    private static @Nullable String value(String key, String lines) {
        Matcher line = Pattern.compile("(?im)^[\\h\\ufeff]*" + key + "\\b[\\h=:\"']*(.*?)[\\h\"']*$")
                .matcher(lines);
        String value = null;
        while (line.find()) {
            value = line.group(1);
        }
        return value;
    }
}
