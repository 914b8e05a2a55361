package dev.tickswap.agent.command;

import dev.tickswap.agent.internals.Members;
import dev.tickswap.core.protocol.Protocol;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets a command call on an agent that has no thread and no socket.
 *
 * <p>It is set as the defaults of the JVM's agent properties, which only tools see. When a tool reads them, the JVM's
 * attach listener lists the entries here, and that opens the socket.
 */
@SuppressWarnings("serial")
public final class Doorbell extends Properties {
    private final Handler handler;
    private @Nullable CommandSocket socket;

    /** Carries out requests, on the housekeeping thread. */
    public interface Handler {
        Reply answer(Request<?> request, Lease lease);
    }

    public Doorbell(String version, Handler handler) {
        this.handler = handler;
        setProperty(Protocol.VERSION_PROPERTY, version);
        setProperty(Protocol.NUMBER_PROPERTY, Protocol.NUMBER);
    }

    /** Call after {@link Members#open}. */
    public void install() {
        setDefaultsOfAgentProperties(this);
    }

    /** No command finds the agent afterwards. Every lease ends once what is queued for it has been sent. */
    public synchronized void uninstall() {
        setDefaultsOfAgentProperties(null);
        if (socket != null) {
            socket.endAll();
        }
    }

    @Override
    public synchronized Set<Map.Entry<Object, Object>> entrySet() {
        try {
            remove(Protocol.SOCKET_PROPERTY);
            if (socket == null) {
                socket = new CommandSocket(handler);
            }
            setProperty(Protocol.SOCKET_PROPERTY, socket.expectCommand().toString());
        } catch (IOException | RuntimeException | Error e) {
            setProperty(Protocol.FAILURE_PROPERTY, e.toString());
        }
        return super.entrySet();
    }

    private static void setDefaultsOfAgentProperties(@Nullable Properties defaults) {
        try {
            Field field = Properties.class.getDeclaredField("defaults");
            field.setAccessible(true);
            field.set(Members.agentProperties(), defaults);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK has no agent properties", e);
        }
    }
}
