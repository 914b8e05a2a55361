package dev.tickswap.agent.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Applies edits to one class. It changes method bodies only, which is all that a loaded class allows. */
public final class ClassEditor extends ClassVisitor {
    private final String className;
    private final List<Edit> edits;
    private final Bridge bridge;
    private final Set<Edit> applied = Collections.newSetFromMap(new IdentityHashMap<>());

    private ClassEditor(ClassWriter writer, String className, List<Edit> edits, Bridge bridge) {
        super(Opcodes.ASM9, writer);
        this.className = className;
        this.edits = edits;
        this.bridge = bridge;
    }

    /**
     * Returns the edited class.
     *
     * @throws IllegalStateException if it is not laid out as an edit expects
     */
    public static byte[] edit(byte[] original, List<Edit> edits, Bridge bridge) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassEditor editor = new ClassEditor(writer, reader.getClassName(), edits, bridge);
        reader.accept(editor, 0);
        for (Edit edit : edits) {
            if (!editor.applied.contains(edit)) {
                throw new IllegalStateException(
                        reader.getClassName().replace('/', '.') + "." + edit.method() + " is not as expected");
            }
        }
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
        String method = name.concat(descriptor);
        List<Edit> own = new ArrayList<>();
        for (Edit edit : edits) {
            if (method.startsWith(edit.method()) && (access & Opcodes.ACC_BRIDGE) == 0) {
                own.add(edit);
            }
        }
        if (own.isEmpty()) {
            return code;
        }
        boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
        return new MethodEditor(
                code, className, own, applied, new StepWriter(code, bridge, className, name, descriptor, isStatic));
    }
}
