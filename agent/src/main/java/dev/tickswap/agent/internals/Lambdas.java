package dev.tickswap.agent.internals;

import java.lang.reflect.Method;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads which method a lambda's class calls from its constant pool, so that naming it needs no stack trace. */
public final class Lambdas {
    private static final Class<?> POOL_TYPE = Members.type("jdk.internal.reflect.ConstantPool");
    private static final Method POOL = Members.method(Class.class, "getConstantPool");
    private static final Method SIZE = poolMethod("getSize");
    private static final Method TAG = poolMethod("getTagAt", int.class);
    private static final Method MEMBER = poolMethod("getMemberRefInfoAt", int.class);
    /** What a lambda's class calls besides its target: constructors, boxing and unboxing, and a handle to a protected target. */
    private static final Set<String> PLUMBING = Set.of("<init>", "valueOf", "invokeExact");

    /** A method, by the binary name of its class. */
    public record Target(String className, String method) {}

    private Lambdas() {}

    /** Null if the target is a constructor or cannot be told. */
    public static @Nullable Target target(Class<?> lambda) {
        try {
            Object pool = POOL.invoke(lambda);
            int size = (Integer) SIZE.invoke(pool);
            for (int index = 1; index < size; index++) {
                if (TAG.invoke(pool, index).toString().endsWith("METHODREF")) {
                    String[] member = (String[]) MEMBER.invoke(pool, index);
                    if (!PLUMBING.contains(member[1])
                            && !(member[0].startsWith("java/lang/") && member[1].endsWith("Value"))) {
                        return new Target(member[0].replace('/', '.'), member[1]);
                    }
                }
            }
            return null;
        } catch (ReflectiveOperationException e) {
            // A constant of a kind that the JDK's reader has no tag for. Only handles to the target bring one.
            return null;
        }
    }

    private static Method poolMethod(String name, Class<?>... parameters) {
        try {
            return POOL_TYPE.getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new LinkageError("this JDK has no method ConstantPool." + name, e);
        }
    }
}
