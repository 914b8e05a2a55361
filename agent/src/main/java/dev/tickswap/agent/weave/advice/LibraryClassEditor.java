package dev.tickswap.agent.weave.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/*
 * Carries out a plan on one class file. It changes only the bodies of methods, so a loaded class can take the result.
 *
 * Advice is used as a plain method visitor. Byte Buddy's type builder would take longer to start, and would read the
 * class's supertypes from the application's loader. Here it knows this class and the JDK, and asks no one else.
 */
final class LibraryClassEditor extends ClassVisitor {
    private static final int READER_FLAGS = ClassReader.EXPAND_FRAMES;

    private final ClassPlan plan;
    private final LibraryHooks hooks;
    private final byte[] original;
    private final String className;
    private final TypePool types;
    private final List<String> missing;
    /** For each of the plan's taps, its writer in each method. */
    private final List<List<TapWriter>> tapWriters = new ArrayList<>();

    private LibraryClassEditor(ClassWriter writer, ClassPlan plan, LibraryHooks hooks, byte[] original, String name) {
        super(Opcodes.ASM9, writer);
        this.plan = plan;
        this.hooks = hooks;
        this.original = original;
        this.className = name.replace('/', '.');
        this.missing = new ArrayList<>(plan.members());
        while (tapWriters.size() < plan.taps().size()) {
            tapWriters.add(new ArrayList<>());
        }
        this.types = new TypePool.Default.WithLazyResolution(
                new TypePool.CacheProvider.Simple(),
                new ClassFileLocator.Compound(
                        ClassFileLocator.Simple.of(className, original),
                        ClassFileLocator.ForClassLoader.ofPlatformLoader()),
                TypePool.Default.ReaderMode.FAST);
    }

    /** Returns the woven class file, or throws an {@link UnknownShapeException}. */
    static byte[] edit(byte[] original, ClassPlan plan, LibraryHooks hooks) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new LibraryClassEditor(writer, plan, hooks, original, reader.getClassName()), READER_FLAGS);
        return writer.toByteArray();
    }

    @Override
    public FieldVisitor visitField(
            int access, String name, String descriptor, @Nullable String generic, @Nullable Object value) {
        missing.remove(Signatures.of(name, descriptor));
        return super.visitField(access, name, descriptor, generic, value);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String generic, String @Nullable [] thrown) {
        MethodVisitor code = super.visitMethod(access, name, descriptor, generic, thrown);
        if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE)) != 0) {
            return code;
        }
        String signature = Signatures.of(name, descriptor);
        for (String member : plan.members()) {
            if (Signatures.matches(member, signature)) {
                missing.remove(member);
            }
        }
        code = hooks.throughBridge(code);
        for (Map.Entry<String, Class<?>> advice : plan.advice().entrySet()) {
            if (Signatures.matches(advice.getKey(), signature)) {
                code = advise(code, advice.getValue(), name, descriptor);
            }
        }
        boolean hasThis = (access & Opcodes.ACC_STATIC) == 0 && !name.equals("<init>");
        for (int i = 0; i < tapWriters.size(); i++) {
            Tap tap = plan.taps().get(i);
            if (hasThis && (tap.method() == null || Signatures.matches(tap.method(), signature))) {
                TapWriter writer = new TapWriter(code, tap, hooks.named(tap.hook()));
                tapWriters.get(i).add(writer);
                code = writer;
            }
        }
        return code;
    }

    @Override
    public void visitEnd() {
        if (!missing.isEmpty()) {
            throw new UnknownShapeException(className + " has no " + missing.get(0));
        }
        for (int i = 0; i < tapWriters.size(); i++) {
            int places = 0;
            for (TapWriter writer : tapWriters.get(i)) {
                places += writer.places();
            }
            if (places != 1) {
                String target = plan.taps().get(i).target();
                throw new UnknownShapeException(className + " uses " + target + " " + places + " times, not once");
            }
        }
        super.visitEnd();
    }

    private MethodVisitor advise(MethodVisitor code, Class<?> adviceClass, String name, String descriptor) {
        TypeDescription type = types.describe(className).resolve();
        for (MethodDescription method : type.getDeclaredMethods()) {
            if (method.getInternalName().equals(name) && method.getDescriptor().equals(descriptor)) {
                Implementation.Context context = new NoNewMembers(type, ClassFileVersion.ofClassFile(original));
                return hooks.advice(adviceClass).wrap(type, method, code, context, types, 0, READER_FLAGS);
            }
        }
        throw new UnknownShapeException(className + " has no method " + name + " that can be advised");
    }

    private static final class NoNewMembers extends Implementation.Context.Disabled {
        NoNewMembers(TypeDescription type, ClassFileVersion version) {
            super(type, version, FrameGeneration.EXPAND);
        }
    }
}
