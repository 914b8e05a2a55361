package dev.tickswap.agent.internals;

import java.util.Properties;

/** The properties that a tool reads with {@code VirtualMachine.getAgentProperties}. The application sees none. */
public final class AgentProperties {
    private AgentProperties() {}

    public static void set(String key, String value) {
        try {
            Object properties = Members.type("jdk.internal.vm.VMSupport")
                    .getMethod("getAgentProperties")
                    .invoke(null);
            ((Properties) properties).setProperty(key, value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK has no agent properties", e);
        }
    }
}
