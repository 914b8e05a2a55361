package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import java.util.Timer;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Edits two methods that tickswap edits too, so that each sets a system property. */
public final class OtherAgent implements ClassFileTransformer {
    private static final List<String> METHODS = List.of("sched", "delayedExecute");
    private static final Set<String> WOVEN = new ConcurrentSkipListSet<>();
    private static Instrumentation instrumentation;

    public static void premain(String options, Instrumentation given) throws Exception {
        instrumentation = given;
        Class<?>[] edited = {Timer.class, ScheduledThreadPoolExecutor.class};
        given.addTransformer(new OtherAgent(), true);
        given.retransformClasses(edited);
    }

    /** The classes whose latest version came here with a call to tickswap. It sees those only if it was loaded second. */
    static Set<String> withTickswapsEdits() {
        return WOVEN;
    }

    static Stream<String> classesOf(String loader) {
        return Stream.<Class<?>>of(instrumentation.getAllLoadedClasses())
                .filter(type -> type.getClassLoader() != null
                        && loader.equals(type.getClassLoader().getName()))
                .map(Class::getName);
    }

    /** Returns once both edits have run again, as they do under traffic. */
    static void requireItsEditsRun() throws InterruptedException {
        for (String method : METHODS) {
            System.clearProperty(method);
            while (System.getProperty(method) == null) {
                Thread.sleep(1);
            }
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
        if (type != Timer.class && type != ScheduledThreadPoolExecutor.class) {
            return null;
        }
        if (new String(bytes, ISO_8859_1).contains("Tickswap")) {
            WOVEN.add(type.getSimpleName());
        } else {
            WOVEN.remove(type.getSimpleName());
        }
        var reader = new ClassReader(bytes);
        var writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] thrown) {
                        MethodVisitor code = super.visitMethod(access, method, descriptor, signature, thrown);
                        return METHODS.contains(method) ? new Marker(code, method) : code;
                    }
                },
                0);
        return writer.toByteArray();
    }

    private static final class Marker extends MethodVisitor {
        private final String property;

        Marker(MethodVisitor code, String property) {
            super(Opcodes.ASM9, code);
            this.property = property;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitLdcInsn(property);
            visitLdcInsn("ran");
            visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    "java/lang/System",
                    "setProperty",
                    "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;",
                    false);
            visitInsn(Opcodes.POP);
        }
    }
}
