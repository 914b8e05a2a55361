package dev.tickswap.agent.weave;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Matches fields and methods against the patterns in edits. A library can be relocated to any package, so a pattern has
 * simple type names: {@code "long deadline"}, {@code "int AtomicInteger.decrementAndGet()"}. It may leave out the type
 * and the owner, and may stop anywhere in the parameters, as {@code "schedule(TimerTask,long"} does.
 */
final class Signatures {
    private Signatures() {}

    /** Whether the pattern fits a member. The owner is an internal name. */
    static boolean matches(String pattern, String owner, String name, String descriptor) {
        if (!pattern.contains(name)) {
            return false;
        }
        boolean isMethod = descriptor.charAt(0) == '(';
        StringBuilder spelled = new StringBuilder();
        if (pattern.indexOf(' ') >= 0) {
            spelled.append(simpleName(isMethod ? Type.getReturnType(descriptor) : Type.getType(descriptor)))
                    .append(' ');
        }
        if (pattern.indexOf('.') >= 0) {
            spelled.append(simpleName(Type.getObjectType(owner))).append('.');
        }
        spelled.append(name);
        if (!isMethod || pattern.indexOf('(') < 0) {
            return pattern.contentEquals(spelled);
        }
        String separator = "";
        spelled.append('(');
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            spelled.append(separator).append(simpleName(parameter));
            separator = ",";
        }
        return spelled.append(')').toString().startsWith(pattern);
    }

    /** Shows a visitor the code of each method in a class file that fits the pattern. */
    static void readMethods(byte[] classFile, String pattern, MethodVisitor reader) {
        ClassVisitor finder = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                return matches(pattern, "", name, descriptor) ? reader : null;
            }
        };
        new ClassReader(classFile).accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }

    private static String simpleName(Type type) {
        String name = type.getClassName();
        return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    }
}
