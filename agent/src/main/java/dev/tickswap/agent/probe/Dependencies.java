package dev.tickswap.agent.probe;

import java.io.File;
import java.io.IOException;
import java.security.CodeSource;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Tells a library that tickswap has never heard of from the application: it comes from a jar, and the first two parts of
 * its package differ from the main class's. Under a launcher or a server that also fits the application's own jars, so it
 * decides only which of two names is the better.
 */
final class Dependencies {
    private static final String OWN_ROOT = rootOf(mainClass());

    private Dependencies() {}

    static boolean contains(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        String path = source == null || source.getLocation() == null
                ? ""
                : source.getLocation().getPath();
        return (path.endsWith(".jar") || path.endsWith(".jar!/"))
                && !rootOf(type.getName()).equals(OWN_ROOT);
    }

    private static String rootOf(String className) {
        int first = className.indexOf('.');
        return className.substring(0, Math.max(0, Math.max(first, className.indexOf('.', first + 1))));
    }

    private static String mainClass() {
        try {
            String command = System.getProperty("sun.java.command", "");
            String jar = System.getProperty("java.class.path", "");
            if (!jar.endsWith(".jar") || !command.startsWith(jar)) {
                String first = command.split(" ", 2)[0];
                return first.substring(first.indexOf('/') + 1);
            }
            try (JarFile file = new JarFile(new File(jar), false)) {
                Manifest manifest = file.getManifest();
                Attributes main = manifest == null ? new Attributes() : manifest.getMainAttributes();
                // Spring Boot's main class is its launcher.
                String start = main.getValue("Start-Class");
                return String.valueOf(start == null ? main.getValue("Main-Class") : start);
            }
        } catch (IOException | SecurityException e) {
            return "";
        }
    }
}
