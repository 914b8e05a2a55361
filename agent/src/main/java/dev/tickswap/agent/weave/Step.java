package dev.tickswap.agent.weave;

import net.bytebuddy.jar.asm.Opcodes;

/** One piece of inserted code. Steps are data, not lambdas, because linking fifty lambdas would slow every start. */
record Step(Kind kind, int number, String name, String descriptor) {
    static final Step THIS = local(0);
    /** Copies the value on top of the stack. */
    static final Step COPY = instruction(Opcodes.DUP);
    /** Takes a boolean, and skips to after the next {@link #RETURN} if it is false. Only at a method's entry. */
    static final Step IF = new Step(Kind.IF, 0, "", "");
    /** Returns from the woven method, with the value on the stack if it has a result. */
    static final Step RETURN = new Step(Kind.RETURN, 0, "", "");
    /** Takes a blocking queue, and unless it is null returns what its method of the same name does. Only at entry. */
    static final Step DIVERT = new Step(Kind.DIVERT, 0, "", "");

    enum Kind {
        INSTRUCTION,
        ARGUMENT,
        LOCAL,
        FIELD,
        HOOK,
        IF,
        RETURN,
        DIVERT
    }

    static Step instruction(int opcode) {
        return new Step(Kind.INSTRUCTION, opcode, "", "");
    }

    /** Loads an argument of the woven method: 0 is the first, and -1 the last. */
    static Step argument(int index) {
        return new Step(Kind.ARGUMENT, index, "", "");
    }

    /** Loads a field of {@code this}. */
    static Step field(String name, String descriptor) {
        return new Step(Kind.FIELD, 0, name, descriptor);
    }

    /** Calls a hook with what is on the stack. */
    static Step hook(String name) {
        return new Step(Kind.HOOK, 0, name, "");
    }

    private static Step local(int slot) {
        return new Step(Kind.LOCAL, slot, "", "");
    }
}
