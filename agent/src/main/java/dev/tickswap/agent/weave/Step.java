package dev.tickswap.agent.weave;

import org.objectweb.asm.Opcodes;

/** One piece of inserted code. Steps are data, not lambdas, because linking fifty lambdas would slow every start. */
public record Step(Kind kind, int number, String name) {
    public static final Step THIS = new Step(Kind.THIS, 0, "");

    /** Takes an object and keeps it until the method ends. Only at a method's entry, and only one. */
    public static final Step KEEP = new Step(Kind.KEEP, 0, "");

    /** Loads the object that {@link #KEEP} took. */
    public static final Step KEPT = new Step(Kind.KEPT, 0, "");
    /** Copies the value on top of the stack. */
    public static final Step COPY = instruction(Opcodes.DUP);
    /** Copies the two values on top of the stack, or one {@code long}. */
    public static final Step COPY_TWO = instruction(Opcodes.DUP2);
    /** Copies the value on top of the stack to under the one below it. */
    public static final Step COPY_UNDER_ONE = instruction(Opcodes.DUP_X1);
    /** Copies the value on top of the stack to under the two below it. */
    public static final Step COPY_UNDER_TWO = instruction(Opcodes.DUP_X2);

    public static final Step MINUS_ONE = instruction(Opcodes.ICONST_M1);
    public static final Step NULL = instruction(Opcodes.ACONST_NULL);
    public static final Step TRUE = instruction(Opcodes.ICONST_1);
    public static final Step FALSE = instruction(Opcodes.ICONST_0);
    /** Takes a boolean, and skips to after the next {@link #RETURN} if it is false. Only at a method's entry. */
    public static final Step IF = new Step(Kind.IF, 0, "");
    /** Returns from the woven method, with the value on the stack if it has a result. */
    public static final Step RETURN = new Step(Kind.RETURN, 0, "");
    /** Takes a blocking queue, and unless it is null returns what its method of the same name does. The stack must have nothing else. */
    public static final Step DIVERT = new Step(Kind.DIVERT, 0, "");

    public enum Kind {
        INSTRUCTION,
        ARGUMENT,
        THIS,
        KEEP,
        KEPT,
        FIELD,
        FIRST_CELL,
        IF_TRUE,
        HOOK,
        IF,
        RETURN,
        DIVERT
    }

    public static Step instruction(int opcode) {
        return new Step(Kind.INSTRUCTION, opcode, "");
    }

    /** Loads an argument of the woven method: 0 is the first, and -1 the last. */
    public static Step argument(int index) {
        return new Step(Kind.ARGUMENT, index, "");
    }

    /** Loads a field that the woven class declares, as {@code "long deadline"}. */
    public static Step field(String field) {
        return new Step(Kind.FIELD, 0, field);
    }

    /** Loads the first cell of an array in a field of {@code this}. */
    public static Step firstCellOf(String field) {
        return new Step(Kind.FIRST_CELL, 0, field);
    }

    /**
     * Before the return of a boolean: if that is true, calls a hook with {@code this}. Even a stack overflow on the way into
     * the bridge is caught, for a method in which the JDK makes no call that could have one.
     */
    public static Step ifTrue(String hook) {
        return new Step(Kind.IF_TRUE, 0, hook);
    }

    /** Calls a hook with what is on the stack. */
    public static Step hook(String name) {
        return new Step(Kind.HOOK, 0, name);
    }
}
