package dev.tickswap.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A public static method of a hook class, and whether it sits behind the barrier. */
record Hook(String owner, String name, String descriptor, boolean guarded) {
    /** Reads the class file. Reflection would load the JDK's schedulers, which are cheaper to weave as they load. */
    static void readAll(Class<?> hookClass, boolean guarded, Map<String, Hook> byName) {
        String owner = Type.getInternalName(hookClass);
        ClassVisitor collector = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                boolean isHook = (access & Opcodes.ACC_PUBLIC) != 0 && (access & Opcodes.ACC_STATIC) != 0;
                if (isHook && byName.put(name, new Hook(owner, name, descriptor, guarded)) != null) {
                    throw new IllegalArgumentException("two hooks are called " + name);
                }
                return null;
            }
        };
        try (InputStream in = Objects.requireNonNull(hookClass.getResourceAsStream("/" + owner + ".class"))) {
            new ClassReader(in.readAllBytes()).accept(collector, ClassReader.SKIP_CODE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
