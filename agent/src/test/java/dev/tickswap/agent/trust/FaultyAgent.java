package dev.tickswap.agent.trust;

import dev.tickswap.agent.trust.programs.FaultPoints;
import dev.tickswap.testing.Jars;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A copy of the shipped agent that calls {@link FaultPoints#reach} at each of its calls and allocations. */
final class FaultyAgent {
    private static final List<String> PACKAGES = List.of(
            "core/engine",
            "core/store",
            "agent/scheduler",
            "agent/probe",
            "agent/jfr",
            "agent/internals",
            "agent/source/executor",
            "agent/source/timer");
    private static final String POINTS = Type.getInternalName(FaultPoints.class);

    final Path jar;
    /** Has the one class that the agent's loader and the program must share. */
    final Path bootClasses;
    /** Names each point, a line apiece. */
    final Path legend;

    private final List<String> points = new ArrayList<>();

    FaultyAgent(Path folder) throws IOException {
        jar = Files.copy(Jars.AGENT, folder.resolve("faulty-agent.jar"));
        try (var zip = FileSystems.newFileSystem(jar)) {
            for (String name : PACKAGES) {
                try (Stream<Path> classes = Files.list(zip.getPath("dev/tickswap", name))) {
                    for (Path file : classes.sorted().toList()) {
                        Files.write(file, withPoints(Files.readAllBytes(file)));
                    }
                }
            }
        }
        legend = Files.write(folder.resolve("points.txt"), points);
        bootClasses = folder.resolve("boot");
        Path shared = bootClasses.resolve(POINTS + ".class");
        Files.createDirectories(shared.getParent());
        Files.copy(Launch.TEST_CLASSES.resolve(POINTS + ".class"), shared);
    }

    private byte[] withPoints(byte[] original) {
        var reader = new ClassReader(original);
        var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String type = reader.getClassName().replaceFirst("dev/tickswap/\\w+/", "");
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
                        // The compiler's bridge only passes on the JDK's call, which can overflow on a stock JDK too.
                        return (access & Opcodes.ACC_BRIDGE) != 0 ? code : new Marker(code, type + "." + name);
                    }
                },
                0);
        return writer.toByteArray();
    }

    private final class Marker extends MethodVisitor {
        private final String method;
        private int line;

        Marker(MethodVisitor code, String method) {
            super(Opcodes.ASM9, code);
            this.method = method;
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
            super.visitLineNumber(number, start);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            // It allocates nothing, and needs less stack than the lock() before it. The JDK relies on that too.
            if (!name.equals("unlock")) {
                mark(name);
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            mark(name);
            super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        }

        /** After the instruction, as stack map frames point to where an object was made. */
        @Override
        public void visitTypeInsn(int opcode, String type) {
            super.visitTypeInsn(opcode, type);
            if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
                mark("new");
            }
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            super.visitIntInsn(opcode, operand);
            if (opcode == Opcodes.NEWARRAY) {
                mark("new");
            }
        }

        private void mark(String what) {
            super.visitLdcInsn(points.size());
            super.visitMethodInsn(Opcodes.INVOKESTATIC, POINTS, "reach", "(I)V", false);
            points.add(method + ":" + line + " at " + what);
        }
    }
}
