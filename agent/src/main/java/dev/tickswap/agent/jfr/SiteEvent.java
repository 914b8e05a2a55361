package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("tickswap.TaskSite")
@Label("Task Site")
@Description("Where a task was first scheduled")
@Category("tickswap")
@StackTrace(false)
final class SiteEvent extends Event {
    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    @Nullable
    String task;

    @Label("Site")
    @Description("The innermost application frame")
    @Nullable
    String site;
}
