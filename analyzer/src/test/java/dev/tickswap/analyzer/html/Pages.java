package dev.tickswap.analyzer.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/**
 * Shows a test class's pages: those of a {@code @TestTemplate} in each browser, and those of a {@code @Test} in Chromium.
 * A test fails if its page logs an error or asks for anything outside. The pages stay under target/, to be looked at.
 */
public final class Pages implements TestTemplateInvocationContextProvider, AfterEachCallback, AfterAllCallback {
    private final Map<Browser.Kind, Browser> browsers = new EnumMap<>(Browser.Kind.class);
    private Browser.Kind kind = Browser.Kind.CHROMIUM;
    private Path folder;

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        return Stream.of(Browser.Kind.values()).map(next -> new TestTemplateInvocationContext() {
            @Override
            public String getDisplayName(int index) {
                return next.name();
            }

            @Override
            public List<Extension> getAdditionalExtensions() {
                return List.of((BeforeEachCallback) test -> kind = next);
            }
        });
    }

    /** On a laptop's screen. */
    public Browser show(String html) {
        try {
            if (folder == null) {
                folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "pages");
            }
            Path page = Files.writeString(Files.createTempFile(folder, "page", ".html"), html);
            Browser browser = browsers.get(kind);
            if (browser == null) {
                browser = Browser.open(kind, page);
                browsers.put(kind, browser);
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
        Browser browser = browsers.get(kind);
        kind = Browser.Kind.CHROMIUM;
        if (browser != null) {
            assertThat(browser.problems()).isEmpty();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        for (Browser browser : browsers.values()) {
            browser.close();
        }
    }
}
