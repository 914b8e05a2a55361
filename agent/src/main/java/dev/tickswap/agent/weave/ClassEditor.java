package dev.tickswap.agent.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Carries out a plan on one class file. It changes method bodies only, which is all that a loaded class allows. */
public final class ClassEditor extends ClassVisitor {
    private final ClassReader reader;
    private final ClassPlan plan;
    private final Bridge bridge;
    private final String className;
    private final List<String> missing;
    private final Map<String, String> fieldDescriptors = new HashMap<>();
    private final IdentityHashMap<Edit, Integer> places = new IdentityHashMap<>();

    private ClassEditor(ClassReader reader, ClassWriter writer, ClassPlan plan, Bridge bridge) {
        super(Opcodes.ASM9, writer);
        this.reader = reader;
        this.plan = plan;
        this.bridge = bridge;
        this.className = reader.getClassName();
        this.missing = new ArrayList<>(plan.members());
    }

    /**
     * Returns the edited class.
     *
     * @throws UnknownShapeException if it is not laid out as the plan expects
     */
    public static byte[] edit(byte[] original, ClassPlan plan, Bridge bridge) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new ClassEditor(reader, writer, plan, bridge), ClassReader.EXPAND_FRAMES);
        return writer.toByteArray();
    }

    @Override
    public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
        declares(name, descriptor);
        if ((access & Opcodes.ACC_STATIC) == 0) {
            fieldDescriptors.put(name, descriptor);
        }
        return super.visitField(access, name, descriptor, signature, value);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        declares(name, descriptor);
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
        List<Edit> own = new ArrayList<>();
        for (Edit edit : plan.edits()) {
            if ((name.startsWith(edit.method()) || Signatures.matches(edit.method(), className, name, descriptor))
                    && (access & Opcodes.ACC_BRIDGE) == 0) {
                own.add(edit);
            }
        }
        if (own.isEmpty()) {
            return code;
        }
        boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
        Locals locals = new Locals(code, className, name, descriptor, isStatic);
        return new MethodEditor(locals, own, places, new StepWriter(locals, bridge, this, name, descriptor));
    }

    @Override
    public void visitEnd() {
        if (!missing.isEmpty()) {
            throw differs(" has no " + missing.get(0));
        }
        for (Edit edit : plan.edits()) {
            int found = places.getOrDefault(edit, 0);
            if (found == 0 || (found > 1 && edit.isSingle())) {
                throw differs(" is not as expected in " + (edit.method() + " " + edit.member()).strip());
            }
        }
        super.visitEnd();
    }

    /** Replaces the instance on the stack with its field. A class file lists its fields before its methods. */
    void getField(MethodVisitor code, String pattern) {
        String name = pattern.substring(pattern.indexOf(' ') + 1);
        String descriptor = fieldDescriptors.get(name);
        if (descriptor == null || !Signatures.matches(pattern, className, name, descriptor)) {
            throw differs(" has no " + pattern);
        }
        code.visitFieldInsn(Opcodes.GETFIELD, className, name, descriptor);
    }

    /** The first local variable that a method does not use. A visitor learns it last, so this reads ahead. */
    int firstFreeSlot(String method, String methodDescriptor) {
        int[] slot = {0};
        MethodVisitor counter = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitMaxs(int maxStack, int maxLocals) {
                slot[0] = maxLocals;
            }
        };
        ClassVisitor finder = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                return name.equals(method) && descriptor.equals(methodDescriptor) ? counter : null;
            }
        };
        reader.accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return slot[0];
    }

    private void declares(String name, String descriptor) {
        for (String member : plan.members()) {
            if (Signatures.matches(member, className, name, descriptor)) {
                missing.remove(member);
            }
        }
    }

    private UnknownShapeException differs(String how) {
        return new UnknownShapeException(className.replace('/', '.') + how);
    }
}
