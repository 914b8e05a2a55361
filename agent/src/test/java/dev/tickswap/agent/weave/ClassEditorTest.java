package dev.tickswap.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ClassEditorTest implements Opcodes {
    private static final Step DROP = Step.instruction(POP);

    @Test
    void aKeptValueOutlivesTheArgumentThatItCameFrom() throws Exception {
        byte[] woven = edit(
                Edit.atEntry("reuses(", Step.argument(0), Step.KEEP), Edit.beforeReturn("reuses(", DROP, Step.KEPT));
        Class<?> type = new ClassLoader() {
            Class<?> define() {
                return defineClass("Optimized", woven, 0, woven.length);
            }
        }.define();
        assertThat(type.getMethod("reuses", Object.class).invoke(null, "kept")).isEqualTo("kept");
    }

    @Test
    void anEditThatWouldReadAReusedArgumentIsRefused() {
        assertThatThrownBy(() -> edit(Edit.beforeReturn("reuses(", Step.argument(0), DROP)))
                .isInstanceOf(UnknownShapeException.class)
                .hasMessage("Optimized.reuses does not keep its arguments");
    }

    @Test
    void aMethodWithAnotherResultIsNotTheOneThatAnEditMeans() {
        assertThatThrownBy(() -> edit(Edit.beforeReturn("boolean reuses(Object)", Step.COPY, DROP)))
                .hasMessage("Optimized is not as expected in boolean reuses(Object)");
    }

    /** Edits a method that puts a long in its argument's slot, as an optimizer may. */
    private static byte[] edit(Edit... edits) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(V17, ACC_PUBLIC, "Optimized", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(
                ACC_PUBLIC | ACC_STATIC, "reuses", "(Ljava/lang/Object;)Ljava/lang/Object;", null, null);
        Label end = new Label();
        code.visitInsn(LCONST_1);
        code.visitVarInsn(LSTORE, 0);
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(end);
        code.visitInsn(ACONST_NULL);
        code.visitInsn(ARETURN);
        code.visitMaxs(0, 0);
        return ClassEditor.edit(
                writer.toByteArray(), ClassPlan.of("Optimized").with(edits), Bridge.forAnyClass("Unused"));
    }
}
