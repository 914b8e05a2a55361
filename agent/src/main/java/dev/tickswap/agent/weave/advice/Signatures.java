package dev.tickswap.agent.weave.advice;

import java.util.StringJoiner;
import net.bytebuddy.jar.asm.Type;

/** Spells members as a {@link ClassPlan} does. */
final class Signatures {
    private static final String ANY_PARAMETERS = "..)";

    private Signatures() {}

    /** A field or a method, by its descriptor. */
    static String of(String name, String descriptor) {
        if (!descriptor.startsWith("(")) {
            return simpleName(Type.getType(descriptor).getClassName()) + " " + name;
        }
        StringJoiner parameters = new StringJoiner(",", "(", ")");
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            parameters.add(simpleName(parameter.getClassName()));
        }
        return simpleName(Type.getReturnType(descriptor).getClassName()) + " " + name + parameters;
    }

    /** A member of another class. */
    static String of(String owner, String name, String descriptor) {
        return of(simpleName(owner.replace('/', '.')) + "." + name, descriptor);
    }

    static boolean matches(String pattern, String signature) {
        return pattern.endsWith(ANY_PARAMETERS)
                ? signature.regionMatches(0, pattern, 0, pattern.length() - ANY_PARAMETERS.length())
                : pattern.equals(signature);
    }

    private static String simpleName(String className) {
        return className.substring(Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
    }
}
