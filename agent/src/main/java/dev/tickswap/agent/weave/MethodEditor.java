package dev.tickswap.agent.weave;

import dev.tickswap.agent.weave.Edit.Place;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds the places in one method that edits name. */
final class MethodEditor extends MethodVisitor {
    /** More than any edit puts on the stack. */
    private static final int EXTRA_STACK = 10;

    private final List<Edit> edits;
    private final IdentityHashMap<Edit, Integer> places;
    private final StepWriter writer;
    private final Locals locals;
    private final Label body = new Label();
    /** Null unless an edit is at a {@code catch} clause. */
    private @Nullable TryRanges ranges;
    /** The calls that the clause guards whose first instruction comes next. */
    private List<String> guarded = List.of();

    private boolean pastFirstMonitor;

    MethodEditor(Locals locals, List<Edit> edits, IdentityHashMap<Edit, Integer> places, StepWriter writer) {
        super(Opcodes.ASM9, locals);
        this.edits = edits;
        this.places = places;
        this.writer = writer;
        this.locals = locals;
        if (has(Place.CATCH)) {
            ranges = new TryRanges();
        }
    }

    @Override
    public void visitCode() {
        super.visitCode();
        apply(Place.ENTRY);
        super.visitLabel(body);
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        super.visitTryCatchBlock(start, end, handler, type);
        if (ranges != null) {
            ranges.add(start, end, handler, type);
        }
    }

    @Override
    public void visitLabel(Label label) {
        super.visitLabel(label);
        if (ranges != null) {
            guarded = ranges.reach(label);
        }
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        // A clause begins by storing its throwable, and its stack map frame has been written by then.
        if (opcode == Opcodes.ASTORE && !guarded.isEmpty()) {
            for (Edit edit : edits) {
                if (edit.place() == Place.CATCH && guarded.contains(edit.member())) {
                    apply(edit);
                }
            }
        }
        guarded = List.of();
        super.visitVarInsn(opcode, slot);
    }

    @Override
    public void visitInsn(int opcode) {
        guarded = List.of();
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            apply(Place.RETURN);
        } else if (opcode == Opcodes.ATHROW) {
            apply(Place.THROW);
        } else if (opcode == Opcodes.MONITORENTER && !pastFirstMonitor) {
            pastFirstMonitor = true;
            apply(Place.FIRST_MONITOR);
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        for (Edit edit : edits) {
            if (ranges != null && Signatures.matches(edit.member(), owner, name, descriptor)) {
                ranges.call(edit.member());
            }
        }
        apply(Place.BEFORE_CALL, owner, name, descriptor);
        if (!apply(Place.INSTEAD_OF_CALL, owner, name, descriptor)) {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }
        apply(Place.AFTER_CALL, owner, name, descriptor);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (opcode == Opcodes.PUTFIELD) {
            apply(Place.BEFORE_PUT, owner, name, descriptor);
        }
        super.visitFieldInsn(opcode, owner, name, descriptor);
        if (opcode == Opcodes.GETFIELD) {
            apply(Place.AFTER_GET, owner, name, descriptor);
        } else if (opcode == Opcodes.PUTFIELD) {
            apply(Place.AFTER_PUT, owner, name, descriptor);
        }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        writer.writeTails();
        if (has(Place.ESCAPE)) {
            writeEscape();
        }
        super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
    }

    /** Wraps the body in a handler. It comes last in the table, so the method's own handlers go first. */
    private void writeEscape() {
        Label handler = new Label();
        super.visitTryCatchBlock(body, handler, handler, null);
        super.visitLabel(handler);
        locals.handlerFrame();
        apply(Place.ESCAPE);
        super.visitInsn(Opcodes.ATHROW);
    }

    private boolean has(Place place) {
        for (Edit edit : edits) {
            if (edit.place() == place) {
                return true;
            }
        }
        return false;
    }

    private void apply(Place place) {
        for (Edit edit : edits) {
            if (edit.place() == place) {
                apply(edit);
            }
        }
    }

    private boolean apply(Place place, String owner, String name, String descriptor) {
        boolean any = false;
        for (Edit edit : edits) {
            if (edit.place() == place && Signatures.matches(edit.member(), owner, name, descriptor)) {
                apply(edit);
                any = true;
            }
        }
        return any;
    }

    private void apply(Edit edit) {
        if (edit.place() == Place.INSTEAD_OF_CALL && !writer.canReplaceACall(edit.steps())) {
            throw new IllegalArgumentException("the hook in place of " + edit.member() + " needs @InPlaceOf");
        }
        places.put(edit, places.getOrDefault(edit, 0) + 1);
        for (Step step : edit.steps()) {
            writer.write(step);
        }
    }
}
