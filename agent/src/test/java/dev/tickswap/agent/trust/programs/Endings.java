package dev.tickswap.agent.trust.programs;

import java.io.IOException;
import java.util.TimeZone;

/** Does {@link Basics} and ends as told: by {@code exit}, or after a line on stdin before and after the work. */
public final class Endings {
    private Endings() {}

    public static void main(String[] arguments) throws InterruptedException, IOException {
        System.setProperty("user.timezone", "Asia/Kathmandu");
        System.out.println(TimeZone.getDefault().getID());
        boolean waits = arguments[0].equals("wait");
        if (waits) {
            System.in.read();
        }
        Basics.main(arguments);
        System.out.println("worked");
        if (waits) {
            System.in.read();
        }
        System.exit(7);
    }
}
