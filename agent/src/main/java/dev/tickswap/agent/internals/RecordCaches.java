package dev.tickswap.agent.internals;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/**
 * On JDK 17, linking a record's {@code equals} or {@code hashCode} leaves its field types in caches of the JDK's own method
 * handles, where they would keep the agent's loader alive. Later JDKs hold them softly.
 */
public final class RecordCaches {
    private RecordCaches() {}

    public static void clear() {
        if (Runtime.version().feature() > 17) {
            return;
        }
        long cache = Fields.offset(MethodHandle.class, "asTypeCache", MethodHandle.class);
        for (Field field : Members.type("java.lang.runtime.ObjectMethods").getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && field.getType() == MethodHandle.class) {
                Object handle = Fields.UNSAFE.getReference(
                        Fields.UNSAFE.staticFieldBase(field), Fields.UNSAFE.staticFieldOffset(field));
                if (handle != null) {
                    Fields.UNSAFE.putReference(handle, cache, null);
                }
            }
        }
    }
}
