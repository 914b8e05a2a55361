package dev.tickswap.agent.weave;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.probe.LostReports;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/*
 * A class in the JDK through which woven code calls our hooks, and the barrier that keeps their faults from it.
 *
 * For each public static method of a hook class the bridge has a static method of the same name and type, so only JDK
 * types may appear there. That method calls an abstract one, which a generated subclass in the agent's loader forwards
 * to the hook. Method handles lost: they link at their first call, which fails on a full heap or a deep stack, and the
 * interpreter needs half a dozen frames for each.
 *
 * The barrier is here and not in the hooks, because a stack overflow or a lazy link can strike on the way into one. It
 * catches every throwable, counts it without making a call, and returns the hook's first argument if that has the type
 * of the result, and otherwise null, zero or false. Only the hooks that do a scheduler's own work go without it.
 *
 * A class of the JDK's loader can never be unloaded, so a bridge outlives the agent, and so may a woven frame. With no
 * instance to forward to, the bridge returns what the barrier would, or makes the call that the hook stood in for. The next
 * agent takes the bridge over if its hooks are the same; the bridge's name has a hash of them.
 */
public final class Bridge {
    private static final String INSTANCE = "instance";
    private static final String LOST = "lost";
    private static final String FORWARD = "$forward";
    private static final String THROWABLE = "java/lang/Throwable";

    /** Raise it when the generated code changes, so that no agent takes over an older release's bridge. */
    private static final int FORMAT = 1;

    private static final List<Field> CONNECTED = new CopyOnWriteArrayList<>();

    private final Class<?> neighbour;
    private String name;
    private final int visibility;
    private final Map<String, Hook> hooks = new HashMap<>();

    private Bridge(Class<?> neighbour, String simpleName, int visibility) {
        this.neighbour = neighbour;
        this.name = neighbour.getPackageName().replace('.', '/') + "/" + simpleName;
        this.visibility = visibility;
    }

    /** A bridge for the classes in the package of {@code neighbour}, which must be open to the agent. */
    public static Bridge forPackageOf(Class<?> neighbour, String simpleName) {
        return new Bridge(neighbour, simpleName, 0);
    }

    /** A bridge in {@code java.util.concurrent} that a class of any loader can call. Its hooks must check their casts. */
    public static Bridge forAnyClass(String simpleName) {
        return new Bridge(java.util.concurrent.Executor.class, simpleName, ACC_PUBLIC);
    }

    /** A bridge for a library, with hooks that only observe. */
    public static Bridge forLibrary(Class<?> hookClass) throws ReflectiveOperationException {
        // Not left to the first hook, which may run on a deep stack: a class that fails to initialize stays failed.
        MethodHandles.lookup().ensureInitialized(hookClass);
        return forAnyClass("Tickswap" + hookClass.getSimpleName())
                .observing(hookClass)
                .define();
    }

    /** Adds hooks that only observe, behind the barrier. */
    public Bridge observing(Class<?> hookClass) {
        Hook.readAll(hookClass, true, hooks);
        return this;
    }

    /** Adds hooks that do a scheduler's own work. What they throw reaches the application. */
    public Bridge essential(Class<?> hookClass) {
        Hook.readAll(hookClass, false, hooks);
        return this;
    }

    /** Defines the bridge, or takes over an earlier agent's. It loads none of the hooks' parameter types. */
    public Bridge define() throws ReflectiveOperationException {
        MethodHandles.Lookup own = MethodHandles.lookup();
        int hash = FORMAT;
        for (Hook hook : hooks.values()) {
            hash += (hook.name() + hook.descriptor() + hook.guarded() + hook.replaced()).hashCode();
        }
        name = name + "_" + Integer.toHexString(hash);
        Class<?> bridge = Class.forName(neighbour.getModule(), name.replace('/', '.'));
        if (bridge == null) {
            bridge = MethodHandles.privateLookupIn(neighbour, own).defineClass(bridgeClass());
        }
        Field instance = bridge.getDeclaredField(INSTANCE);
        instance.setAccessible(true);
        instance.set(null, Fields.UNSAFE.allocateInstance(own.defineClass(forwardingClass())));
        Field lost = bridge.getDeclaredField(LOST);
        lost.setAccessible(true);
        lost.setInt(null, 0);
        LostReports.include(lost);
        CONNECTED.add(instance);
        return this;
    }

    /** Cuts every bridge off from its hooks. Returns their classes: until those are retransformed, compiled code goes on. */
    static List<Class<?>> disconnectAll() {
        List<Class<?>> bridges = new ArrayList<>();
        for (Field instance : CONNECTED) {
            Fields.UNSAFE.putReferenceVolatile(
                    Fields.UNSAFE.staticFieldBase(instance), Fields.UNSAFE.staticFieldOffset(instance), null);
            bridges.add(instance.getDeclaringClass());
        }
        return bridges;
    }

    /** Whether the hook says which call it replaces. */
    boolean replacesACall(String hookName) {
        Hook hook = hooks.get(hookName);
        return hook != null && !hook.replaced().isEmpty();
    }

    void call(MethodVisitor code, String hookName) {
        Hook hook = hooks.get(hookName);
        if (hook == null) {
            throw new IllegalArgumentException("no hook is called " + hookName);
        }
        code.visitMethodInsn(INVOKESTATIC, name, hookName, hook.descriptor(), false);
    }

    static void loadArguments(MethodVisitor code, String descriptor, int firstSlot) {
        int slot = firstSlot;
        for (Type argument : Type.getArgumentTypes(descriptor)) {
            code.visitVarInsn(argument.getOpcode(ILOAD), slot);
            slot += argument.getSize();
        }
    }

    /** Counts the throwable on the stack as a lost report, and drops it. */
    void countLoss(MethodVisitor code) {
        code.visitInsn(POP);
        code.visitFieldInsn(GETSTATIC, name, LOST, "I");
        code.visitInsn(ICONST_1);
        code.visitInsn(IADD);
        code.visitFieldInsn(PUTSTATIC, name, LOST, "I");
    }

    private byte[] bridgeClass() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC | ACC_ABSTRACT | ACC_SYNTHETIC, name, null, "java/lang/Object", null);
        writer.visitField(visibility | ACC_STATIC, LOST, "I", null, null);
        // To the JIT compiler a stable field is a constant, so it inlines the hooks as if the calls were direct.
        writer.visitField(ACC_STATIC, INSTANCE, "L" + name + ";", null, null)
                .visitAnnotation("Ljdk/internal/vm/annotation/Stable;", true)
                .visitEnd();
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);
        for (Hook hook : hooks.values()) {
            writer.visitMethod(ACC_PROTECTED | ACC_ABSTRACT, hook.name() + FORWARD, hook.descriptor(), null, null);
            writeEntry(writer.visitMethod(visibility | ACC_STATIC, hook.name(), hook.descriptor(), null, null), hook);
        }
        return writer.toByteArray();
    }

    private void writeEntry(MethodVisitor code, Hook hook) {
        Type result = Type.getReturnType(hook.descriptor());
        Label start = new Label();
        Label barrier = new Label();
        Label disconnected = new Label();
        code.visitAnnotation("Ljdk/internal/vm/annotation/ForceInline;", true).visitEnd();
        code.visitAnnotation("Ljdk/internal/vm/annotation/Hidden;", true).visitEnd();
        if (hook.guarded()) {
            code.visitTryCatchBlock(start, barrier, barrier, null);
        }
        code.visitLabel(start);
        code.visitFieldInsn(GETSTATIC, name, INSTANCE, "L" + name + ";");
        code.visitInsn(DUP);
        code.visitJumpInsn(IFNULL, disconnected);
        loadArguments(code, hook.descriptor(), 0);
        code.visitMethodInsn(INVOKEVIRTUAL, name, hook.name() + FORWARD, hook.descriptor(), false);
        code.visitInsn(result.getOpcode(IRETURN));
        if (hook.guarded()) {
            code.visitLabel(barrier);
            code.visitFrame(F_SAME1, 0, null, 1, new Object[] {THROWABLE});
            countLoss(code);
            loadDefault(code, result, Type.getArgumentTypes(hook.descriptor()));
            code.visitInsn(result.getOpcode(IRETURN));
        }
        code.visitLabel(disconnected);
        code.visitFrame(F_SAME1, 0, null, 1, new Object[] {name});
        code.visitInsn(POP);
        if (!hook.replaced().isEmpty()) {
            makeCall(code, hook.replaced());
        }
        if (hook.replaced().isEmpty() || hook.replaced().endsWith(")V")) {
            loadDefault(code, result, Type.getArgumentTypes(hook.descriptor()));
        }
        code.visitInsn(result.getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }

    private static void makeCall(MethodVisitor code, String call) {
        int dot = call.indexOf('.');
        int parameters = call.indexOf('(');
        String owner = call.substring(call.indexOf(' ') + 1, dot);
        code.visitVarInsn(ALOAD, 0);
        code.visitTypeInsn(CHECKCAST, owner);
        boolean isInterface = call.startsWith("interface ");
        code.visitMethodInsn(
                isInterface ? INVOKEINTERFACE : INVOKEVIRTUAL,
                owner,
                call.substring(dot + 1, parameters),
                call.substring(parameters),
                isInterface);
    }

    private static void loadDefault(MethodVisitor code, Type result, Type[] arguments) {
        if (arguments.length > 0 && arguments[0].equals(result)) {
            code.visitVarInsn(result.getOpcode(ILOAD), 0);
        } else if (result.getSort() != Type.VOID) {
            code.visitInsn(
                    switch (result.getSort()) {
                        case Type.OBJECT, Type.ARRAY -> ACONST_NULL;
                        case Type.LONG -> LCONST_0;
                        case Type.FLOAT -> FCONST_0;
                        case Type.DOUBLE -> DCONST_0;
                        default -> ICONST_0;
                    });
        }
    }

    /** It has no constructor, as the bridge's is out of everyone's reach. */
    private byte[] forwardingClass() {
        String own = Type.getInternalName(Bridge.class) + "$" + name.replace('/', '_');
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_FINAL | ACC_SYNTHETIC, own, null, name, null);
        for (Hook hook : hooks.values()) {
            MethodVisitor code =
                    writer.visitMethod(ACC_PROTECTED, hook.name() + FORWARD, hook.descriptor(), null, null);
            loadArguments(code, hook.descriptor(), 1);
            code.visitMethodInsn(INVOKESTATIC, hook.owner(), hook.name(), hook.descriptor(), false);
            code.visitInsn(Type.getReturnType(hook.descriptor()).getOpcode(IRETURN));
            code.visitMaxs(0, 0);
        }
        return writer.toByteArray();
    }
}
