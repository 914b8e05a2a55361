package dev.tickswap.agent.internals;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the JDK's private classes and members. A missing one is a {@link LinkageError} that names it. */
public final class Members {
    private static volatile @Nullable Instrumentation opened;

    private Members() {}

    /** Opens what this package reads to the agent's own class loader. The application gains nothing. */
    public static void open(Instrumentation instrumentation) {
        opened = instrumentation;
        Set<Module> agent = Set.of(Members.class.getModule());
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of("jdk.internal.reflect", agent, "jdk.internal.vm", agent, "jdk.internal.misc", agent),
                Map.of("java.lang", agent, "java.util", agent, "java.util.concurrent", agent),
                Set.of(),
                Map.of());
    }

    /** Opens a package of another module to the agent's own class loader. */
    public static void open(Module module, String packageName) {
        Map<String, Set<Module>> opens = Map.of(packageName, Set.of(Members.class.getModule()));
        instrumentation().redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
    }

    /** The one that {@link #open(Instrumentation)} was given. */
    public static Instrumentation instrumentation() {
        return Objects.requireNonNull(opened);
    }

    /** Loads a class of the JDK without initializing it. */
    public static Class<?> type(String name) {
        try {
            return Class.forName(name, false, null);
        } catch (ClassNotFoundException e) {
            throw new LinkageError("this JDK has no class " + name, e);
        }
    }

    /** The properties that a tool reads with {@code VirtualMachine.getAgentProperties}. The application sees none. */
    public static Properties agentProperties() {
        try {
            return (Properties) type("jdk.internal.vm.VMSupport")
                    .getMethod("getAgentProperties")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK has no agent properties", e);
        }
    }

    public static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            Method method = owner.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new LinkageError("this JDK has no method " + owner.getName() + "." + name, e);
        }
    }
}
