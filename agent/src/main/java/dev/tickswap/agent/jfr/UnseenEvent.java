package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("tickswap.Unseen")
@Label("Unseen Timers")
@Description("A timer facility that the JVM uses and that this recording lacks")
@Category("tickswap")
@StackTrace(false)
@Period("everyChunk")
final class UnseenEvent extends Event {
    @Label("Name")
    @Nullable
    String name;

    @Label("Evidence")
    @Description("The thread or class that shows it in use")
    @Nullable
    String evidence;
}
