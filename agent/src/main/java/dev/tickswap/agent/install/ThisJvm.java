package dev.tickswap.agent.install;

import java.io.IOException;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Knows the JVMs that get the agent only because {@code JAVA_TOOL_OPTIONS} is set in their shell. */
final class ThisJvm {
    private static final List<String> OUR_PROGRAMS =
            List.of("dev.tickswap.analyzer.cli.Tickswap", "dev.tickswap.agent.TickswapAgent");

    /** These are started as the JDK's tools are, but run the user's program or a server. */
    private static final List<String> NOT_TOOLS =
            List.of("jdk.compiler/com.sun.tools.javac.launcher.", "jdk.httpserver/", "java.rmi/");

    private ThisJvm() {}

    /** Whether this is the analyzer, under whatever name its jar has. */
    static boolean isTickswap() {
        String command = System.getProperty("sun.java.command", "") + " ";
        String classPath = System.getProperty("java.class.path", "");
        boolean fromJar = !classPath.isEmpty() && command.startsWith(classPath + " ");
        return OUR_PROGRAMS.contains(fromJar ? mainClassOf(classPath) : command.substring(0, command.indexOf(' ')));
    }

    /** Whether this is {@code java -version} or the like, or a program of the JDK such as {@code jcmd} or {@code jfr}. */
    static boolean isJdkTool() {
        String command = System.getProperty("sun.java.command", "");
        if (command.isEmpty()) {
            // A program that embeds the JVM has no command either.
            return "SUN_STANDARD".equals(System.getProperty("sun.java.launcher"));
        }
        for (String prefix : NOT_TOOLS) {
            if (command.startsWith(prefix)) {
                return false;
            }
        }
        String module = System.getProperty("jdk.module.main", "");
        return module.startsWith("jdk.") || module.startsWith("java.");
    }

    private static String mainClassOf(String jar) {
        try (JarFile file = new JarFile(jar, false)) {
            Manifest manifest = file.getManifest();
            return manifest == null
                    ? ""
                    : String.valueOf(manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS));
        } catch (IOException e) {
            return "";
        }
    }
}
