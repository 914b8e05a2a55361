package dev.tickswap.agent.trust.programs;

import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.Timer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.dynamic.scaffold.MethodGraph;

/** Makes schedulers of subclasses in the package {@code variant.NAME}, where a rule of the agent finds them. */
final class Schedulers {
    private static final Map<String, Class<?>> SUBCLASSES = new ConcurrentHashMap<>();

    private Schedulers() {}

    static ScheduledThreadPoolExecutor pool(String variant, String use, int threads) {
        return pool(ScheduledThreadPoolExecutor.class, variant, use, threads);
    }

    static <T extends ScheduledThreadPoolExecutor> T pool(Class<T> type, String variant, String use, int threads) {
        ThreadFactory factory = work -> new Thread(work, variant + "-" + use);
        return make(type, variant, MethodType.methodType(void.class, int.class, ThreadFactory.class), threads, factory);
    }

    static Timer timer(String variant, String use) {
        return make(Timer.class, variant, MethodType.methodType(void.class, String.class), variant + "-" + use);
    }

    private static <T> T make(Class<T> type, String variant, MethodType constructor, Object... arguments) {
        Class<?> subclass = SUBCLASSES.computeIfAbsent(
                "variant." + variant + "." + type.getSimpleName(),
                name -> new ByteBuddy()
                        .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
                        .subclass(type)
                        .name(name)
                        .make()
                        .load(Schedulers.class.getClassLoader(), ClassLoadingStrategy.Default.WRAPPER)
                        .getLoaded());
        try {
            return type.cast(
                    subclass.getConstructor(constructor.parameterArray()).newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
