package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;

import java.util.Timer;

/** Checks that the JDK is as closed to the application as it is without the agent. */
public final class Prying {
    private Prying() {}

    public static void main(String[] arguments) throws Exception {
        Basics.main(arguments);
        Module base = Object.class.getModule();
        Module application = Prying.class.getModule();
        for (String name : base.getPackages()) {
            check(!base.isOpen(name, application), name + " is not open");
            expect(base.isExported(name, application), base.isExported(name), "the export of " + name);
        }
        check(!Timer.class.getDeclaredField("queue").trySetAccessible(), "a Timer's queue is out of reach");
    }
}
