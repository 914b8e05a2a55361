package dev.tickswap.analyzer.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A headless browser, at first on a laptop's screen. It resolves no host. */
public abstract class Browser implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PATIENCE_MINUTES = 5;

    final Process process;
    private final Path log;
    private final List<String> problems = new ArrayList<>();
    private String address = "";
    private int lastId;

    public enum Kind {
        CHROMIUM,
        FIREFOX
    }

    Browser(List<String> command, Path folder) throws IOException {
        log = folder.resolve("browser.log");
        process = new ProcessBuilder(command).redirectError(log.toFile()).start();
        CompletableFuture.delayedExecutor(PATIENCE_MINUTES, TimeUnit.MINUTES).execute(this::kill);
    }

    /** Opens a page, keeping the browser's profile beside it. Skips the test where the browser is not installed. */
    public static Browser open(Kind kind, Path page) throws IOException {
        Path folder = Files.createTempDirectory(page.toAbsolutePath().getParent(), "profile");
        Browser browser = kind == Kind.CHROMIUM ? new Chromium(folder) : new Firefox(folder);
        browser.useLaptop();
        browser.load(page);
        return browser;
    }

    static String program(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> abort("no " + names[0] + " on the PATH"))
                .toString();
    }

    abstract void navigate(String address);

    abstract void send(ObjectNode request) throws IOException;

    /** The next message, or null if the browser has ended. */
    abstract String receive() throws InterruptedException;

    abstract boolean isProblem(JsonNode event, String address);

    abstract void quit() throws IOException;

    /** Shows another page. */
    public void load(Path page) {
        problems.clear();
        address = page.toUri().toString();
        navigate(address);
        settle();
    }

    public void useLaptop() {
        useScreen(1366, 768, false);
    }

    public void usePhone() {
        useScreen(390, 844, true);
    }

    public abstract void useScreen(int width, int height, boolean touch);

    /** Sets the system's theme to {@code light} or {@code dark}. */
    public abstract void prefer(String scheme);

    /** The value of a JavaScript expression. */
    public abstract JsonNode eval(String expression);

    /** The text that a reader sees in each element that matches. */
    public List<String> texts(String selector) {
        var texts = new ArrayList<String>();
        eval("Array.from(document.querySelectorAll(%s), element => element.innerText)"
                        .formatted(JSON.valueToTree(selector).toString()))
                .forEach(text -> texts.add(text.asText()));
        return texts;
    }

    public void click(String selector) {
        eval("document.querySelector(%s).click()"
                .formatted(JSON.valueToTree(selector).toString()));
        settle();
    }

    /** Presses keys by their DOM names, such as {@code Tab} or {@code +}. */
    public abstract void press(String... keys);

    /** A place in the window. */
    public record Spot(double x, double y) {
        Spot halfWayTo(Spot other) {
            return new Spot((x + other.x) / 2, (y + other.y) / 2);
        }
    }

    /** The place that is this share of the way across an element, which is first scrolled into view. */
    public Spot spot(String selector, double across) {
        JsonNode box = eval(
                "(element => (element.scrollIntoView({block: 'center'}), element.getBoundingClientRect().toJSON()))(document.querySelector(%s))"
                        .formatted(JSON.valueToTree(selector).toString()));
        return new Spot(
                box.get("left").asDouble() + across * box.get("width").asDouble(),
                box.get("top").asDouble() + box.get("height").asDouble() / 2);
    }

    public abstract void point(Spot spot);

    public abstract void drag(Spot from, Spot to);

    public abstract void doubleClick(Spot spot);

    /** Puts a finger down, moves it, and lifts it. */
    public abstract void swipe(Spot from, Spot to);

    public abstract void tap(Spot spot);

    /** Script errors, console messages, and requests for anything but the page, since it was loaded. */
    public List<String> problems() {
        settle();
        return List.copyOf(problems);
    }

    /** What the window shows, as a PNG. */
    public abstract byte[] screenshot();

    /** The page as it prints. */
    public abstract byte[] pdf();

    static byte[] decoded(JsonNode reply) {
        return Base64.getDecoder().decode(reply.get("data").asText());
    }

    @Override
    public void close() throws IOException {
        // Its helpers write to the profile for as long as they live.
        List<ProcessHandle> helpers = process.descendants().toList();
        quit();
        process.onExit().join();
        helpers.forEach(ProcessHandle::destroyForcibly);
    }

    private void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    /** A page reacts to a change in one frame, and redraws in the next. */
    void settle() {
        eval("(async () => { for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame); })()");
    }

    JsonNode call(String method, Map<String, Object> parameters) {
        int id = ++lastId;
        try {
            send(JSON.createObjectNode()
                    .put("id", id)
                    .put("method", method)
                    .set("params", JSON.valueToTree(parameters)));
            for (String text = receive(); text != null; text = receive()) {
                JsonNode message = parse(text);
                if (message.path("id").asInt() == id) {
                    assertThat(message.get("error"))
                            .as(method + ": " + message.path("message"))
                            .isNull();
                    return message.get("result");
                }
                if (isProblem(message, address)) {
                    problems.add(message.get("params").toString());
                }
            }
            throw new IOException("the browser ended:\n" + log());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
