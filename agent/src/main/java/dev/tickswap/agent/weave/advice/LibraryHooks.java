package dev.tickswap.agent.weave.advice;

import dev.tickswap.agent.weave.Bridge;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** One library's hook class, its bridge and its advice. Advice is written against the hooks, and calls the bridge. */
final class LibraryHooks {
    private final String hookClassName;
    private final Bridge bridge;
    private final Map<String, Method> hooks = new HashMap<>();
    private final Map<Class<?>, Advice> advice = new HashMap<>();

    /** Defines the bridge, which can be done once in a JVM. */
    LibraryHooks(Class<?> hookClass) throws ReflectiveOperationException {
        // Not left to the first hook, which may run on a deep stack: a class that fails to initialize stays failed.
        MethodHandles.lookup().ensureInitialized(hookClass);
        hookClassName = Type.getInternalName(hookClass);
        bridge = Bridge.forAnyClass("Tickswap" + hookClass.getSimpleName())
                .observing(hookClass)
                .define();
        for (Method hook : hookClass.getDeclaredMethods()) {
            hooks.put(hook.getName(), hook);
        }
    }

    Method named(String name) {
        Method hook = hooks.get(name);
        if (hook == null) {
            throw new IllegalArgumentException("no hook is called " + name);
        }
        return hook;
    }

    Advice advice(Class<?> adviceClass) {
        Advice parsed = advice.get(adviceClass);
        if (parsed == null) {
            parsed = Advice.to(adviceClass).withExceptionHandler(new CountLoss());
            advice.put(adviceClass, parsed);
        }
        return parsed;
    }

    /** Redirects calls of the hooks, which the library's loader cannot see, to the bridge, which every loader can. */
    MethodVisitor throughBridge(MethodVisitor next) {
        return new MethodVisitor(Opcodes.ASM9, next) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                String callee = owner.equals(hookClassName) ? bridge.internalName() : owner;
                super.visitMethodInsn(opcode, callee, name, descriptor, isInterface);
            }
        };
    }

    /** What advice does with a throwable that it suppresses. */
    private final class CountLoss extends StackManipulation.AbstractBase {
        @Override
        public Size apply(MethodVisitor code, Implementation.Context context) {
            bridge.countLoss(code);
            return new Size(-1, 1);
        }
    }
}
