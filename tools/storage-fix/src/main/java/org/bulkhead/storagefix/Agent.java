package org.bulkhead.storagefix;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Atomix 3.1 lists the sessions of all primitives in the snapshot of each. A restart gives them all to the first, and
 * replays every later write into that one. This makes each primitive list only its own.
 */
public final class Agent implements ClassFileTransformer {
    private static final String PRIMITIVE = "io/atomix/protocols/raft/service/RaftServiceContext";
    private static final String ID = "Lio/atomix/primitive/PrimitiveId;";
    private static final String SESSIONS = "Ljava/util/Collection;";

    private int changed;

    public static void premain(String options, Instrumentation jvm) {
        jvm.addTransformer(new Agent());
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] code) {
        if (!PRIMITIVE.equals(name)) {
            return null;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        try {
            new ClassReader(code).accept(new Primitive(writer), 0);
            return changed == 0 ? null : writer.toByteArray();
        } finally {
            // The JVM says nothing of a transformer that fails.
            System.err.println(
                    changed == 0
                            ? "bulkhead-storage-fix: this is not the Atomix 3.1 that it knows, and is left as it is"
                            : "bulkhead-storage-fix: snapshots are repaired");
        }
    }

    private final class Primitive extends ClassVisitor {
        Primitive(ClassVisitor next) {
            super(Opcodes.ASM5, next);
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, type, signature, thrown);
            return name.equals("takeSnapshot") ? new OwnSessions(next) : next;
        }
    }

    /** Turns {@code getSessions()} into {@code getSessions(serviceId())}. */
    private final class OwnSessions extends MethodVisitor {
        OwnSessions(MethodVisitor next) {
            super(Opcodes.ASM5, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean onInterface) {
            if (name.equals("getSessions") && type.equals("()" + SESSIONS)) {
                super.visitVarInsn(Opcodes.ALOAD, 0);
                super.visitMethodInsn(Opcodes.INVOKEVIRTUAL, PRIMITIVE, "serviceId", "()" + ID, false);
                super.visitMethodInsn(opcode, owner, name, "(" + ID + ")" + SESSIONS, onInterface);
                changed++;
            } else {
                super.visitMethodInsn(opcode, owner, name, type, onInterface);
            }
        }
    }
}
