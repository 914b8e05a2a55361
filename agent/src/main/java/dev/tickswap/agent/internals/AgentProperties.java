package dev.tickswap.agent.internals;

import java.util.Properties;

/** The properties that a tool reads with {@code VirtualMachine.getAgentProperties}. The application sees none. */
public final class AgentProperties {
    private AgentProperties() {}

    public static void set(String key, String value) {
        properties().setProperty(key, value);
    }

    public static void remove(String key) {
        properties().remove(key);
    }

    private static Properties properties() {
        try {
            return (Properties) Members.type("jdk.internal.vm.VMSupport")
                    .getMethod("getAgentProperties")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK has no agent properties", e);
        }
    }
}
