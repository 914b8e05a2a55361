package dev.tickswap.agent.weave;

import static net.bytebuddy.jar.asm.Opcodes.ACC_FINAL;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_SYNTHETIC;
import static net.bytebuddy.jar.asm.Opcodes.GETSTATIC;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEVIRTUAL;
import static net.bytebuddy.jar.asm.Opcodes.IRETURN;
import static net.bytebuddy.jar.asm.Opcodes.V17;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;

/**
 * A package-private class in the JDK, through which woven code calls the public static methods of a hook class. For
 * each it has a method handle and a method that invokes it. The handles are {@code @Stable}, so the JIT compiler inlines
 * through them as if the call were direct.
 */
final class Bridge {
    private static final String HANDLE = "Ljava/lang/invoke/MethodHandle;";

    private final Class<?> neighbour;
    private final String name;
    private final Map<String, Method> hooks = new HashMap<>();

    /** Defines the class in the package of {@code neighbour}. */
    Bridge(Class<?> neighbour, Class<?> hookClass) throws ReflectiveOperationException {
        this.neighbour = neighbour;
        this.name = neighbour.getPackageName().replace('.', '/').concat("/TickswapBridge");
        for (Method method : hookClass.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers())) {
                hooks.put(method.getName(), method);
            }
        }
        MethodHandles.lookup().ensureInitialized(hookClass);
        define();
    }

    void call(MethodVisitor code, String hook) {
        Method method = hooks.get(hook);
        if (method == null) {
            throw new IllegalArgumentException("no hook is called " + hook);
        }
        code.visitMethodInsn(INVOKESTATIC, name, hook, Type.getMethodDescriptor(method), false);
    }

    private void define() throws ReflectiveOperationException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_FINAL | ACC_SYNTHETIC, name, null, "java/lang/Object", null);
        for (Method hook : hooks.values()) {
            writer.visitField(ACC_STATIC, hook.getName(), HANDLE, null, null)
                    .visitAnnotation("Ljdk/internal/vm/annotation/Stable;", true)
                    .visitEnd();
            writeInvoker(writer, hook);
        }
        Class<?> bridge =
                MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup()).defineClass(writer.toByteArray());
        for (Method hook : hooks.values()) {
            MethodHandle handle = MethodHandles.lookup().unreflect(hook);
            Field field = bridge.getDeclaredField(hook.getName());
            MethodHandles.privateLookupIn(bridge, MethodHandles.lookup())
                    .unreflectVarHandle(field)
                    .setVolatile(handle);
        }
    }

    private void writeInvoker(ClassWriter writer, Method hook) {
        String descriptor = Type.getMethodDescriptor(hook);
        MethodVisitor code = writer.visitMethod(ACC_STATIC, hook.getName(), descriptor, null, null);
        code.visitAnnotation("Ljdk/internal/vm/annotation/ForceInline;", true).visitEnd();
        code.visitFieldInsn(GETSTATIC, name, hook.getName(), HANDLE);
        loadArguments(code, descriptor, 0);
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/invoke/MethodHandle", "invokeExact", descriptor, false);
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }

    static void loadArguments(MethodVisitor code, String descriptor, int firstSlot) {
        int slot = firstSlot;
        for (Type argument : Type.getArgumentTypes(descriptor)) {
            code.visitVarInsn(argument.getOpcode(ILOAD), slot);
            slot += argument.getSize();
        }
    }
}
