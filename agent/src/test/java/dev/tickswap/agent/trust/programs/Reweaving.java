package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.expect;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Timer;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.matcher.ElementMatchers;

/** Retransforms both schedulers with its own Byte Buddy, as a mocking library or a profiler does. */
public final class Reweaving implements ClassFileTransformer {
    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
        if (type == null) {
            return null;
        }
        return new ByteBuddy()
                .decorate(type, ClassFileLocator.Simple.of(type.getName(), bytes))
                .visit(Advice.to(Count.class).on(ElementMatchers.namedOneOf("sched", "delayedExecute")))
                .make()
                .getBytes();
    }

    public static void main(String[] arguments) throws Exception {
        Instrumentation instrumentation = ByteBuddyAgent.getInstrumentation();
        instrumentation.addTransformer(new Reweaving(), true);
        instrumentation.retransformClasses(Timer.class, ScheduledThreadPoolExecutor.class);
        Basics.main(arguments);
        expect(Integer.getInteger("advised"), 8, "calls that the application's advice saw");
    }

    static final class Count {
        private Count() {}

        @Advice.OnMethodExit
        static void exit() {
            System.setProperty("advised", Integer.toString(Integer.getInteger("advised", 0) + 1));
        }
    }
}
