package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("tickswap.Stall")
@Label("Process Stall")
@Description("A span in which the whole process did not run")
@Category("tickswap")
@StackTrace(false)
final class StallEvent extends Event {
    @Label("Reason")
    @Description("throttled if its container ran out of CPU quota, else frozen")
    @Nullable
    String reason;
}
