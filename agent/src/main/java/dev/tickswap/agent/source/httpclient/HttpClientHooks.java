package dev.tickswap.agent.source.httpclient;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.core.config.SchedulerKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the woven client calls; {@link HttpClientPlan} says from where. A client is known by its queue of timeouts. */
public final class HttpClientHooks {
    private static final WeakIdentityMap<WatchedClient> WATCHED = new WeakIdentityMap<>();

    private HttpClientHooks() {}

    public static void created(Set<?> queue) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry != null && Timeouts.LAYOUT_KNOWN) {
            watch(queue, registry.probeForNew(SchedulerKind.HTTP_CLIENT, Object.class));
        }
    }

    /** Before the client's monitor is taken. */
    public static void adding(Set<?> queue, Object timeout) {
        WatchedClient client = of(queue);
        if (client != null) {
            client.recordAdd(timeout);
        }
    }

    /** Under the client's monitor. */
    public static void added(boolean isNew, Set<?> queue) {
        WatchedClient client = isNew ? WATCHED.get(queue) : null;
        if (client != null) {
            client.countAdd(queue.size());
        }
    }

    /** Under the client's monitor. The client also cancels timeouts that have fired, or that it has cancelled before. */
    public static void cancelled(boolean wasQueued, Set<?> queue, Object timeout) {
        WatchedClient client = wasQueued ? of(queue) : null;
        if (client != null) {
            client.cancel(timeout);
        }
    }

    public static void firing(Object timeout, Set<?> queue) {
        WatchedClient client = of(queue);
        if (client != null) {
            client.start(timeout);
        }
    }

    public static void fired(Set<?> queue) {
        WatchedClient client = WATCHED.get(queue);
        if (client != null) {
            client.end();
        }
    }

    public static void threw(Throwable thrown, Set<?> queue) {
        WatchedClient client = WATCHED.get(queue);
        if (client != null) {
            client.fail(thrown);
        }
    }

    /** The client's thread is ending. */
    public static void stopping(Set<?> queue) {
        WatchedClient client = WATCHED.get(queue);
        if (client != null) {
            client.terminate();
        }
    }

    /** A client that is older than the agent is watched from its first use. */
    static @Nullable WatchedClient of(Set<?> queue) {
        WatchedClient known = WATCHED.get(queue);
        if (known != null) {
            return known;
        }
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry == null || !Timeouts.LAYOUT_KNOWN) {
            return null;
        }
        SchedulerProbe probe = registry.probeWithoutSite(SchedulerKind.HTTP_CLIENT);
        probe.name("HttpClient");
        return watch(queue, probe);
    }

    private static WatchedClient watch(Set<?> queue, SchedulerProbe probe) {
        WatchedClient fresh = new WatchedClient(queue, probe);
        WatchedClient known = WATCHED.putIfAbsent(queue, fresh);
        if (known == fresh) {
            probe.open(fresh);
        }
        return known;
    }
}
