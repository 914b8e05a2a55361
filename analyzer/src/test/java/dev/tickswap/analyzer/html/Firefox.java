package dev.tickswap.analyzer.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Firefox, driven through WebDriver BiDi on loopback. */
final class Firefox extends Browser {
    private static final Pattern LISTENING = Pattern.compile("WebDriver BiDi listening on (ws://\\S+)\\n");
    private static final String PREFERENCES = """
            user_pref("network.dns.disabled", true);
            user_pref("network.trr.mode", 5);
            user_pref("network.proxy.type", 0);
            user_pref("network.captive-portal-service.enabled", false);
            user_pref("network.connectivity-service.enabled", false);
            user_pref("dom.w3c_touch_events.enabled", 1);
            """;
    private static final Map<String, String> KEYS = Map.of(
            "Tab",
            "\ue004",
            "Enter",
            "\ue006",
            "Escape",
            "\ue00c",
            "End",
            "\ue010",
            "Home",
            "\ue011",
            "ArrowLeft",
            "\ue012",
            "ArrowRight",
            "\ue014");
    private static final Map<String, Object> DOWN = Map.of("type", "pointerDown", "button", 0);
    private static final Map<String, Object> UP = Map.of("type", "pointerUp", "button", 0);

    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final WebSocket socket;
    private final String context;

    Firefox(Path folder) throws IOException {
        super(command(folder), folder);
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(endpoint(), new Listener())
                .join();
        call("session.new", Map.of("capabilities", Map.of()));
        context = call("browsingContext.create", Map.of("type", "tab"))
                .get("context")
                .asText();
        call(
                "session.subscribe",
                Map.of("events", List.of("log.entryAdded", "network.beforeRequestSent"), "contexts", List.of(context)));
    }

    private static List<String> command(Path folder) throws IOException {
        String program = program("firefox-esr", "firefox");
        Files.writeString(folder.resolve("user.js"), PREFERENCES);
        return List.of(
                program, "--headless", "--no-remote", "--profile", folder.toString(), "--remote-debugging-port=0");
    }

    private URI endpoint() throws IOException {
        while (process.isAlive()) {
            Matcher listening = LISTENING.matcher(log());
            if (listening.find()) {
                return URI.create(listening.group(1) + "/session");
            }
            LockSupport.parkNanos(50_000_000);
        }
        throw new IOException("Firefox ended:\n" + log());
    }

    private final class Listener implements WebSocket.Listener {
        private final StringBuilder message = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
                messages.add(message.toString());
                message.setLength(0);
            }
            from.request(1);
            return null;
        }
    }

    @Override
    void navigate(String address) {
        call("browsingContext.navigate", Map.of("context", context, "url", address, "wait", "complete"));
    }

    @Override
    public void useScreen(int width, int height, boolean touch) {
        call(
                "browsingContext.setViewport",
                Map.of("context", context, "viewport", Map.of("width", width, "height", height)));
        settle();
    }

    @Override
    public void prefer(String scheme) {
        throw new UnsupportedOperationException("WebDriver BiDi cannot set the system's theme");
    }

    @Override
    public JsonNode eval(String expression) {
        String asJson = "Promise.resolve(" + expression + ").then(value => JSON.stringify(value ?? null))";
        JsonNode result = call(
                "script.evaluate",
                Map.of("expression", asJson, "target", Map.of("context", context), "awaitPromise", true));
        assertThat(result.get("exceptionDetails")).as(expression).isNull();
        return parse(result.at("/result/value").asText());
    }

    @Override
    public void press(String... keys) {
        perform(Map.of(
                "type",
                "key",
                "id",
                "keyboard",
                "actions",
                Stream.of(keys)
                        .flatMap(key -> Stream.of("keyDown", "keyUp")
                                .map(type -> Map.of("type", type, "value", KEYS.getOrDefault(key, key))))
                        .toList()));
    }

    @Override
    public void point(Spot spot) {
        pointer("mouse", moveTo(spot));
    }

    @Override
    public void drag(Spot from, Spot to) {
        pointer("mouse", moveTo(from), DOWN, moveTo(to), UP);
    }

    @Override
    public void doubleClick(Spot spot) {
        pointer("mouse", moveTo(spot), DOWN, UP, DOWN, UP);
    }

    @Override
    public void swipe(Spot from, Spot to) {
        pointer("touch", moveTo(from), DOWN, moveTo(from.halfWayTo(to)), moveTo(to), UP);
    }

    @Override
    public void tap(Spot spot) {
        pointer("touch", moveTo(spot), DOWN, UP);
    }

    private static Map<String, Object> moveTo(Spot spot) {
        return Map.of("type", "pointerMove", "x", Math.round(spot.x()), "y", Math.round(spot.y()));
    }

    private void pointer(String kind, Object... actions) {
        perform(Map.of("type", "pointer", "id", kind, "parameters", Map.of("pointerType", kind), "actions", actions));
    }

    private void perform(Map<String, Object> source) {
        call("input.performActions", Map.of("context", context, "actions", List.of(source)));
        settle();
    }

    @Override
    public byte[] screenshot() {
        return decoded(call("browsingContext.captureScreenshot", Map.of("context", context)));
    }

    @Override
    public byte[] pdf() {
        return decoded(call("browsingContext.print", Map.of("context", context)));
    }

    @Override
    void send(ObjectNode request) {
        socket.sendText(request.toString(), true).join();
    }

    @Override
    String receive() throws InterruptedException {
        String message = null;
        while (message == null && process.isAlive()) {
            message = messages.poll(1, TimeUnit.SECONDS);
        }
        return message;
    }

    @Override
    boolean isProblem(JsonNode event, String address) {
        String url = event.at("/params/request/url").asText();
        // Firefox loads its own font for list bullets from a data URL.
        return event.has("method") && !url.equals(address) && !url.startsWith("data:font/");
    }

    @Override
    void quit() {
        process.destroyForcibly();
    }
}
