package dev.tickswap.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A public static method of a hook class, and whether it sits behind the barrier.
 *
 * @param replaced the value of its {@link InPlaceOf}, or empty
 */
record Hook(String owner, String name, String descriptor, boolean guarded, String replaced) {
    /** Reads the class file. Reflection would load the JDK's schedulers, which are cheaper to weave as they load. */
    static void readAll(Class<?> hookClass, boolean guarded, Map<String, Hook> byName) {
        String owner = Type.getInternalName(hookClass);
        ClassVisitor collector = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                boolean isHook = (access & Opcodes.ACC_PUBLIC) != 0 && (access & Opcodes.ACC_STATIC) != 0;
                if (isHook && byName.put(name, new Hook(owner, name, descriptor, guarded, "")) != null) {
                    throw new IllegalArgumentException("two hooks are called " + name);
                }
                return !isHook || guarded
                        ? null
                        : new MethodVisitor(Opcodes.ASM9) {
                            @Override
                            public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
                                return !type.endsWith("/InPlaceOf;")
                                        ? null
                                        : new AnnotationVisitor(Opcodes.ASM9) {
                                            @Override
                                            public void visit(String element, Object call) {
                                                byName.put(
                                                        name, new Hook(owner, name, descriptor, false, (String) call));
                                            }
                                        };
                            }
                        };
            }
        };
        try (InputStream in = Objects.requireNonNull(hookClass.getResourceAsStream("/" + owner + ".class"))) {
            new ClassReader(in.readAllBytes()).accept(collector, ClassReader.SKIP_CODE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
