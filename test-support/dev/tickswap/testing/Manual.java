package dev.tickswap.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The examples in the manual, for tests that run them as they are printed. */
public final class Manual {
    private Manual() {}

    /** The first code block of this language on a page under {@code docs}. */
    public static String block(String page, String language) throws IOException {
        Matcher block = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Jars.ROOT.resolve("docs").resolve(page)));
        assertThat(block.find()).as("a %s block in %s", language, page).isTrue();
        return block.group(1);
    }
}
