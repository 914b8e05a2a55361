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

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryPlan;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassPlan;
import dev.tickswap.agent.weave.Step;
import java.util.List;
import java.util.Set;

/** Where the JDK's HTTP client calls {@link HttpClientHooks}. */
public final class HttpClientPlan implements LibraryPlan {
    @Override
    public Bridge bridge() throws ReflectiveOperationException {
        Members.open(ModuleLayer.boot().findModule("java.net.http").orElseThrow(), "jdk.internal.net.http.common");
        return Bridge.forAnyClass("TickswapHttpClientBridge")
                .observing(HttpClientHooks.class)
                .define();
    }

    @Override
    public void adoptExisting() {
        for (Object client : LiveThreads.ownersOf("jdk.internal.net.http.HttpClientImpl")) {
            HttpClientHooks.of((Set<?>) LibraryField.ofObject("timeouts").read(client));
        }
    }

    @Override
    public List<ClassPlan> classes() {
        Step queue = field("TreeSet timeouts");
        String purge = "purgeTimeoutsAndReturnNextDeadline(";
        return List.of(ClassPlan.of("jdk/internal/net/http/HttpClientImpl")
                .with(
                        beforeReturn("<init>(", queue, hook("created")),
                        atEntry("registerTimer(", queue, argument(0), hook("adding")),
                        afterCall("registerTimer(", "add", COPY, queue, hook("added")),
                        afterCall("cancelTimer(", "remove", COPY, queue, argument(0), hook("cancelled")),
                        beforeCall(purge, "handle", COPY, queue, hook("firing")),
                        afterCall(purge, "handle", queue, hook("fired")),
                        onEscape(purge, COPY, queue, hook("threw")),
                        atEntry("stop(", queue, hook("stopping"))));
    }

    @Override
    public boolean isAllOrNothing() {
        return false;
    }
}
