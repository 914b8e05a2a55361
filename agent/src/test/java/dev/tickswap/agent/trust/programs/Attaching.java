package dev.tickswap.agent.trust.programs;

import com.sun.tools.attach.VirtualMachine;

/** Lets a program load the agent into its own JVM, at a moment of its choosing. */
final class Attaching {
    private Attaching() {}

    /** Takes the agent's jar and its options. Without them, the agent is on the command line or not wanted. */
    static void ifAsked(String... jarAndOptions) throws Exception {
        if (jarAndOptions.length == 2) {
            var self =
                    VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
            self.loadAgent(jarAndOptions[0], jarAndOptions[1]);
            self.detach();
        }
    }
}
