package dev.tickswap.agent.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final SchedulerProbe probe =
            new SchedulerRegistry(Options.parse(""), System.err).probeWithoutSite(SchedulerKind.EXECUTOR);

    @Test
    void runsStayCountedAndWorkersFoundAsACrowdLeaves() {
        List<Thread> threads = Stream.generate(Thread::new).limit(1_000).toList();
        List<WorkerProbe> workers =
                threads.stream().map(thread -> WorkerProbe.join(probe, thread)).toList();
        workers.forEach(worker -> worker.begin("task", 1, 0));

        workers.subList(1, 1_000).forEach(WorkerProbe::leave);
        workers.get(0).end();

        assertThat(probe.workers()).containsExactly(workers.get(0));
        assertThat(probe.workers().of(threads.get(0))).isSameAs(workers.get(0));
        assertThat(probe.workers().of(threads.get(1))).isNull();
        assertThat(probe.totals().fired()).isEqualTo(1_000);
    }

    @Test
    void theCurrentRunIsTheInnermost() {
        WorkerProbe outer = WorkerProbe.join(probe, Thread.currentThread());
        WorkerProbe inner = WorkerProbe.joinForOneRun(probe, Thread.currentThread());

        outer.begin("outer", 1, 0);
        inner.begin("inner", 2, 0);
        assertThat(CurrentRun.find()).isSameAs(inner);
        inner.end();
        assertThat(CurrentRun.find()).isSameAs(outer);
        outer.end();

        assertThat(CurrentRun.find()).isNull();
        assertThat(probe.workers()).containsExactly(outer);
    }
}
