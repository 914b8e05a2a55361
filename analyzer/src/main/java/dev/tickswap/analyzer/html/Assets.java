package dev.tickswap.analyzer.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The style and script that every page carries inside it. */
public final class Assets {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    public static final String STYLE = read(UPLOT + "dist/uPlot.min.css", "page.css", "tables.css", "charts.css");

    /** A page is a copy of uPlot, so it carries uPlot's licence. Our own files share one scope. */
    public static final String SCRIPT = "/* uPlot:\n" + read(UPLOT + "LICENSE") + "*/\n"
            + read(UPLOT + "dist/uPlot.iife.min.js") + "(() => {\n\"use strict\";\n"
            + read("axes.js", "plots.js", "charts.js", "gestures.js", "tables.js", "page.js") + "})();\n";

    /** A second guard behind escaping: the browser runs no other script, and fetches nothing. */
    public static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + sha256(SCRIPT) + "'";

    private Assets() {}

    private static String read(String... resources) {
        return Stream.of(resources).map(Assets::text).collect(Collectors.joining());
    }

    private static String text(String resource) {
        try (InputStream in = Objects.requireNonNull(Assets.class.getResourceAsStream(resource), resource)) {
            // A browser drops carriage returns before it takes a script's hash.
            return new String(in.readAllBytes(), UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("every Java runtime has SHA-256", e);
        }
    }
}
