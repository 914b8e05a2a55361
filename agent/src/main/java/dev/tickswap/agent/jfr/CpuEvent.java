package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

@Name("tickswap.ProcessCpu")
@Label("Process CPU")
@Description("CPU time that the whole process has used")
@Category("tickswap")
@StackTrace(false)
final class CpuEvent extends Event {
    @Label("CPU Time")
    @Description("Since the process started")
    @Timespan
    long cpuTime;
}
