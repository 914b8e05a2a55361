package dev.tickswap.analyzer.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/** Headless Chromium, driven through the DevTools protocol over a pipe. */
final class Chromium extends Browser {
    private final Scanner replies;
    private String session;

    Chromium(Path folder) throws IOException {
        super(command(folder), folder);
        replies = new Scanner(process.getInputStream(), UTF_8).useDelimiter("\0");
        String target = call("Target.createTarget", Map.of("url", "about:blank"))
                .get("targetId")
                .asText();
        session = call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                .get("sessionId")
                .asText();
        for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
            call(domain + ".enable", Map.of());
        }
    }

    private static List<String> command(Path folder) {
        // Chromium talks on descriptors 3 and 4, which only a shell can hand to it.
        var command = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" 3<&0 4>&1 </dev/null >&2", "sh"));
        command.addAll(List.of(
                program("chromium", "chromium-browser", "google-chrome"),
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
        return command;
    }

    @Override
    void navigate(String address) {
        call("Page.navigate", Map.of("url", address));
        eval(
                "new Promise(done => document.readyState === 'complete' ? done() : addEventListener('load', () => done()))");
    }

    @Override
    public void useScreen(int width, int height, boolean touch) {
        call("Emulation.setTouchEmulationEnabled", Map.of("enabled", touch));
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", touch));
        settle();
    }

    @Override
    public void prefer(String scheme) {
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        settle();
    }

    @Override
    public JsonNode eval(String expression) {
        JsonNode result =
                call("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
        assertThat(result.get("exceptionDetails")).as(expression).isNull();
        return result.at("/result/value");
    }

    @Override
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

    @Override
    public void point(Spot spot) {
        mouse("mouseMoved", spot, "none", 0);
    }

    @Override
    public void drag(Spot from, Spot to) {
        mouse("mousePressed", from, "left", 1);
        mouse("mouseMoved", to, "left", 0);
        mouse("mouseReleased", to, "left", 1);
    }

    @Override
    public void doubleClick(Spot spot) {
        mouse("mousePressed", spot, "left", 2);
        mouse("mouseReleased", spot, "left", 2);
    }

    @Override
    public void swipe(Spot from, Spot to) {
        touch("touchStart", from);
        touch("touchMove", from.halfWayTo(to));
        touch("touchMove", to);
        touch("touchEnd");
    }

    @Override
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

    @Override
    public byte[] screenshot() {
        return decoded(call("Page.captureScreenshot", Map.of()));
    }

    @Override
    public byte[] pdf() {
        return decoded(call("Page.printToPDF", Map.of()));
    }

    @Override
    void send(ObjectNode request) throws IOException {
        if (session != null) {
            request.put("sessionId", session);
        }
        process.getOutputStream().write((request + "\0").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    @Override
    String receive() {
        return replies.hasNext() ? replies.next() : null;
    }

    @Override
    boolean isProblem(JsonNode event, String address) {
        return switch (event.path("method").asText()) {
            case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded" -> true;
            case "Network.requestWillBeSent" ->
                !event.at("/params/request/url").asText().equals(address);
            default -> false;
        };
    }

    @Override
    void quit() throws IOException {
        process.getOutputStream().close();
    }
}
