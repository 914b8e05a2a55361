package dev.tickswap.agent.source.httpclient;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
import static dev.tickswap.agent.weave.Step.argument;
import static dev.tickswap.agent.weave.Step.field;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassEditor;
import dev.tickswap.agent.weave.Edit;
import dev.tickswap.agent.weave.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the JDK's HTTP client calls {@link HttpClientHooks}. */
public final class HttpClientSource {
    public static final String CLIENT = "jdk/internal/net/http/HttpClientImpl";

    private static @Nullable Bridge bridge;

    private HttpClientSource() {}

    /** Returns {@link #CLIENT}, woven. */
    public static synchronized byte[] weave(Module module, byte[] original) throws ReflectiveOperationException {
        if (bridge == null) {
            Set<Module> agent = Set.of(HttpClientSource.class.getModule());
            Members.instrumentation()
                    .redefineModule(
                            module,
                            Set.of(),
                            Map.of("jdk.internal.net.http.common", agent),
                            Map.of(),
                            Set.of(),
                            Map.of());
            bridge = Bridge.forAnyClass("TickswapHttpClientBridge")
                    .observing(HttpClientHooks.class)
                    .define();
        }
        return ClassEditor.edit(original, edits(), bridge);
    }

    private static List<Edit> edits() {
        Step queue = field("timeouts", "Ljava/util/TreeSet;");
        String purge = "purgeTimeoutsAndReturnNextDeadline(";
        return List.of(
                beforeReturn("<init>(", queue, hook("created")),
                atEntry("registerTimer(", queue, argument(0), hook("adding")),
                afterCall("registerTimer(", "add", COPY, queue, hook("added")),
                afterCall("cancelTimer(", "remove", COPY, queue, argument(0), hook("cancelled")),
                beforeCall(purge, "handle", COPY, queue, hook("firing")),
                afterCall(purge, "handle", queue, hook("fired")),
                onEscape(purge, COPY, queue, hook("threw")),
                atEntry("stop(", queue, hook("stopping")));
    }
}
