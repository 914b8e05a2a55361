package dev.tickswap.analyzer.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Shows a test class's pages in one browser. A test fails if its page logs an error or asks for anything outside. The pages stay under target/, to be looked at. */
public final class Pages implements AfterEachCallback, AfterAllCallback {
    private Path folder;
    private Browser browser;

    /** On a laptop's screen. */
    public Browser show(String html) {
        try {
            if (folder == null) {
                folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "pages");
            }
            Path page = Files.writeString(Files.createTempFile(folder, "page", ".html"), html);
            if (browser == null) {
                browser = Browser.open(page);
            } else {
                browser.useLaptop();
                browser.load(page);
            }
            assertThat(browser.problems()).isEmpty();
            return browser;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Browser show(Block... blocks) {
        return show(new Page("title", "", List.of(new Page.Section("", blocks))).html());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (browser != null) {
            assertThat(browser.problems()).isEmpty();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        if (browser != null) {
            browser.close();
        }
    }
}
