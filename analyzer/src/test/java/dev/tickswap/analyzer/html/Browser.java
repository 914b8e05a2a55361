package dev.tickswap.analyzer.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Headless Chromium, at first on a laptop's screen, driven through the DevTools protocol over a pipe. It resolves no host. */
public final class Browser implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PATIENCE_MINUTES = 5;

    private final Process process;
    private final Scanner replies;
    private final Path log;
    private final List<String> problems = new ArrayList<>();
    private String session;
    private String address = "";
    private int lastId;

    private Browser(Path chromium, Path folder) throws IOException {
        log = folder.resolve("chromium.log");
        // Chromium talks on descriptors 3 and 4, which only a shell can hand to it.
        var command = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" 3<&0 4>&1 </dev/null >&2", "sh"));
        command.addAll(List.of(
                chromium.toString(),
                "--headless",
                "--remote-debugging-pipe",
                "--user-data-dir=" + folder,
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-dev-shm-usage",
                "--disable-gpu",
                "--disable-quic",
                "--disable-sync",
                "--no-first-run"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        process = new ProcessBuilder(command).redirectError(log.toFile()).start();
        replies = new Scanner(process.getInputStream(), UTF_8).useDelimiter("\0");
        CompletableFuture.delayedExecutor(PATIENCE_MINUTES, TimeUnit.MINUTES).execute(this::kill);
    }

    /** Opens a page, keeping the browser's profile beside it. Skips the test where there is no Chromium. */
    public static Browser open(Path page) throws IOException {
        Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent(), "no chromium on the PATH");
        var browser = new Browser(
                chromium.get(), Files.createTempDirectory(page.toAbsolutePath().getParent(), "chromium"));
        String target = browser.call("Target.createTarget", Map.of("url", "about:blank"))
                .get("targetId")
                .asText();
        browser.session = browser.call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                .get("sessionId")
                .asText();
        for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
            browser.call(domain + ".enable", Map.of());
        }
        browser.useLaptop();
        browser.load(page);
        return browser;
    }

    /** Shows another page. */
    public void load(Path page) {
        problems.clear();
        address = page.toUri().toString();
        call("Page.navigate", Map.of("url", address));
        eval(
                "new Promise(done => document.readyState === 'complete' ? done() : addEventListener('load', () => done()))");
        settle();
    }

    public void useLaptop() {
        useScreen(1366, 768, false);
    }

    public void usePhone() {
        useScreen(390, 844, true);
    }

    public void useScreen(int width, int height, boolean touch) {
        call("Emulation.setTouchEmulationEnabled", Map.of("enabled", touch));
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", touch));
        settle();
    }

    /** Sets the system's theme to {@code light} or {@code dark}. */
    public void prefer(String scheme) {
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        settle();
    }

    /** The value of a JavaScript expression. */
    public JsonNode eval(String expression) {
        JsonNode result =
                call("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
        assertThat(result.get("exceptionDetails")).as(expression).isNull();
        return result.at("/result/value");
    }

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
    public void press(String... keys) {
        for (String key : keys) {
            int code = Map.of("Tab", 9, "Enter", 13).getOrDefault(key, 0);
            String text = key.equals("Enter") ? "\r" : "";
            call(
                    "Input.dispatchKeyEvent",
                    Map.of("type", "keyDown", "key", key, "windowsVirtualKeyCode", code, "text", text));
            call("Input.dispatchKeyEvent", Map.of("type", "keyUp", "key", key, "windowsVirtualKeyCode", code));
        }
        settle();
    }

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

    public void point(Spot spot) {
        mouse("mouseMoved", spot, "none", 0);
    }

    public void drag(Spot from, Spot to) {
        mouse("mousePressed", from, "left", 1);
        mouse("mouseMoved", to, "left", 0);
        mouse("mouseReleased", to, "left", 1);
    }

    public void doubleClick(Spot spot) {
        mouse("mousePressed", spot, "left", 2);
        mouse("mouseReleased", spot, "left", 2);
    }

    /** Puts a finger down, moves it, and lifts it. */
    public void swipe(Spot from, Spot to) {
        touch("touchStart", from);
        touch("touchMove", from.halfWayTo(to));
        touch("touchMove", to);
        touch("touchEnd");
    }

    public void tap(Spot spot) {
        touch("touchStart", spot);
        touch("touchEnd");
    }

    private void mouse(String type, Spot spot, String button, int clicks) {
        call(
                "Input.dispatchMouseEvent",
                Map.of("type", type, "x", spot.x(), "y", spot.y(), "button", button, "clickCount", clicks));
        settle();
    }

    private void touch(String type, Spot... fingers) {
        call("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", List.of(fingers)));
        settle();
    }

    /** Script errors, console messages, and requests for anything but the page, since it was loaded. */
    public List<String> problems() {
        settle();
        return List.copyOf(problems);
    }

    /** Saves what the window shows. */
    public void screenshot(Path png) throws IOException {
        String data = call("Page.captureScreenshot", Map.of()).get("data").asText();
        Files.write(png, Base64.getDecoder().decode(data));
    }

    @Override
    public void close() throws IOException {
        // Its helpers write to the profile for as long as they live.
        List<ProcessHandle> helpers = process.descendants().toList();
        process.getOutputStream().close();
        process.onExit().join();
        helpers.forEach(ProcessHandle::destroyForcibly);
        replies.close();
    }

    private void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    /** A page reacts to a change in one frame, and redraws in the next. */
    private void settle() {
        eval("(async () => { for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame); })()");
    }

    private JsonNode call(String method, Map<String, Object> parameters) {
        int id = ++lastId;
        var request = JSON.createObjectNode().put("id", id).put("method", method);
        request.set("params", JSON.valueToTree(parameters));
        if (session != null) {
            request.put("sessionId", session);
        }
        try {
            process.getOutputStream().write((request + "\0").getBytes(UTF_8));
            process.getOutputStream().flush();
            JsonNode reply = readUntil(message -> message.path("id").asInt() == id);
            assertThat(reply.get("error")).as(method).isNull();
            return reply.get("result");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private JsonNode readUntil(Predicate<JsonNode> wanted) throws IOException {
        while (replies.hasNext()) {
            JsonNode message = JSON.readTree(replies.next());
            if (wanted.test(message)) {
                return message;
            }
            boolean problem = switch (message.path("method").asText()) {
                case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded" -> true;
                case "Network.requestWillBeSent" ->
                    !message.at("/params/request/url").asText().equals(address);
                default -> false;
            };
            if (problem) {
                problems.add(message.get("params").toString());
            }
        }
        throw new IOException("Chromium ended:\n" + Files.readString(log));
    }
}
