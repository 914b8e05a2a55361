package dev.tickswap.analyzer.attach;

import dev.tickswap.analyzer.UnusableInputException;

/** The check for {@code jdk.attach}, apart from the classes that cannot be linked without it. */
public final class AttachModule {
    private AttachModule() {}

    public static boolean isPresent() {
        return ModuleLayer.boot().findModule("jdk.attach").isPresent();
    }

    /** Throws {@link UnusableInputException} on a runtime that cannot attach, such as a JRE. */
    public static void require() {
        if (!isPresent()) {
            throw new UnusableInputException("this command needs the jdk.attach module, which the Java in "
                    + System.getProperty("java.home") + " lacks; run it with a full JDK");
        }
    }

    /** For when the module's internals are closed to us, as they are without the jar's manifest. */
    static UnusableInputException notOpen(ReflectiveOperationException cause) {
        return new UnusableInputException(
                "cannot send commands to a JVM from here; run tickswap with java -jar, on a HotSpot JDK", cause);
    }
}
