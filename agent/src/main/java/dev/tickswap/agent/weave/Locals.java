package dev.tickswap.agent.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * One method's local variables: its arguments, and the one variable that steps may add. It follows the method's stack map
 * frames, because an optimizer may drop an argument or reuse its slot, and a class that then read it would fail to load.
 */
final class Locals extends MethodVisitor {
    private static final String OBJECT = "java/lang/Object";
    private static final int NONE = -1;

    private final String method;
    private final boolean isStatic;

    /** With {@code this} first, if there is one. */
    private final List<Type> arguments = new ArrayList<>();

    /** How many of the first arguments can be read here, and how many everywhere so far. */
    private int readable;

    private int alwaysReadable;
    private int keptSlot = NONE;

    Locals(MethodVisitor code, String owner, String name, String descriptor, boolean isStatic) {
        super(Opcodes.ASM9, code);
        this.method = owner.replace('/', '.') + "." + name;
        this.isStatic = isStatic;
        if (!isStatic) {
            arguments.add(Type.getObjectType(owner));
        }
        Collections.addAll(arguments, Type.getArgumentTypes(descriptor));
        readable = arguments.size();
        alwaysReadable = readable;
    }

    void loadThis() {
        load(isStatic ? NONE : 0);
    }

    /** 0 is the first argument after {@code this}, and -1 the last. */
    void loadArgument(int index) {
        load(index < 0 ? arguments.size() + index : isStatic ? index : index + 1);
    }

    void keep(int freeSlot) {
        keptSlot = freeSlot;
        super.visitVarInsn(Opcodes.ASTORE, keptSlot);
    }

    void loadKept() {
        super.visitVarInsn(Opcodes.ALOAD, keptSlot);
    }

    /** Writes a frame with the arguments as they are declared. */
    void frame(Object... stack) {
        writeFrame(arguments.size(), true, stack);
    }

    /** Writes a frame that any instruction of the method can reach. Its arguments are plain objects. */
    void handlerFrame() {
        writeFrame(alwaysReadable, false, "java/lang/Throwable");
    }

    @Override
    public void visitFrame(int type, int count, Object[] locals, int stackCount, Object[] stack) {
        readable = 0;
        while (readable < Math.min(count, arguments.size()) && fits(locals[readable], arguments.get(readable))) {
            readable++;
        }
        alwaysReadable = Math.min(alwaysReadable, readable);
        List<Object> all = new ArrayList<>();
        int slots = 0;
        for (int index = 0; index < count; index++) {
            all.add(locals[index]);
            slots += Opcodes.LONG.equals(locals[index]) || Opcodes.DOUBLE.equals(locals[index]) ? 2 : 1;
        }
        for (; slots <= keptSlot; slots++) {
            all.add(slots == keptSlot ? OBJECT : Opcodes.TOP);
        }
        super.visitFrame(type, all.size(), all.toArray(), stackCount, stack);
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
            for (int index = 0; index < readable; index++) {
                boolean sameKind =
                        slot == slotOf(index) && opcode == arguments.get(index).getOpcode(Opcodes.ISTORE);
                if (slot < slotOf(index + 1)) {
                    readable = sameKind && (isStatic || index > 0) ? readable : index;
                    break;
                }
            }
            alwaysReadable = Math.min(alwaysReadable, readable);
        }
        super.visitVarInsn(opcode, slot);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack, Math.max(maxLocals, keptSlot + 1));
    }

    private void load(int index) {
        if (index < 0 || index >= readable) {
            throw new UnknownShapeException(method + " does not keep its arguments");
        }
        super.visitVarInsn(arguments.get(index).getOpcode(Opcodes.ILOAD), slotOf(index));
    }

    private int slotOf(int index) {
        int slot = 0;
        for (int before = 0; before < index; before++) {
            slot += arguments.get(before).getSize();
        }
        return slot;
    }

    private void writeFrame(int count, boolean asDeclared, Object... stack) {
        Object[] locals = new Object[count];
        for (int index = 0; index < count; index++) {
            Object type = inFrame(arguments.get(index));
            locals[index] = type instanceof String && !asDeclared && (isStatic || index > 0) ? OBJECT : type;
        }
        visitFrame(Opcodes.F_NEW, count, locals, stack.length, stack);
    }

    private static boolean fits(Object local, Type argument) {
        return argument.getSort() >= Type.ARRAY
                ? local instanceof String || Opcodes.UNINITIALIZED_THIS.equals(local)
                : local.equals(inFrame(argument));
    }

    private static Object inFrame(Type type) {
        return switch (type.getSort()) {
            case Type.OBJECT, Type.ARRAY -> type.getInternalName();
            case Type.LONG -> Opcodes.LONG;
            case Type.DOUBLE -> Opcodes.DOUBLE;
            case Type.FLOAT -> Opcodes.FLOAT;
            default -> Opcodes.INTEGER;
        };
    }
}
