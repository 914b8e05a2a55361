package dev.tickswap.agent.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.probe.WorkerLateness;
import dev.tickswap.core.event.EvidenceEvent;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class CpuWaitsTest {
    private static final long MS = 1_000_000;

    private final List<Object> written = new ArrayList<>();
    private long waitNanos = 900 * MS;
    private int reads;

    private final CpuWaits waits = new CpuWaits(
            (EvidenceSink) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {EvidenceSink.class},
                    (proxy, method, args) -> written.add(args[0])),
            thread -> {
                reads++;
                return waitNanos;
            });

    @Test
    void onlyNewWaitsExplainLatenessAndNoMoreThanThereWas() {
        List<WorkerLateness> workers = List.of(worker());
        look(workers, 0);

        late(workers, 100, 30);
        late(workers, 10, 50);

        assertThat(written)
                .containsExactly(
                        new EvidenceEvent.CpuWait(0, 7, 100 * MS, 30 * MS),
                        new EvidenceEvent.CpuWait(0, 7, 10 * MS, 10 * MS));
    }

    @Test
    void aFailedReadIsNoMeasurement() {
        List<WorkerLateness> workers = List.of(worker());
        look(workers, 0);
        waitNanos = SchedStat.UNKNOWN;

        late(workers, 100, 0);
        late(workers, 100, 500);

        assertThat(written).isEmpty();
    }

    @Test
    void aLookReadsFewOfManyWorkersAndTheLateOneFirst() {
        List<WorkerLateness> workers =
                Stream.generate(CpuWaitsTest::worker).limit(5_000).toList();
        look(workers.subList(0, 1), 0);

        late(workers, 100, 30);

        assertThat(reads).isEqualTo(1 + CpuWaits.MAX_READS);
        assertThat(written).hasSize(1);
    }

    @Test
    void aWorkerKnowsItsOwnThreadsFile() {
        long own = SchedStat.waitNanos("thread-self");

        assertThat(worker().thread()).matches("\\d+/task/\\d+");
        assertThat(SchedStat.waitNanos(worker().thread())).isGreaterThanOrEqualTo(own);
        assertThat(SchedStat.waitNanos("self/task/0")).isEqualTo(SchedStat.UNKNOWN);
    }

    private static WorkerLateness worker() {
        var worker = new WorkerLateness();
        worker.add(0);
        return worker;
    }

    private void late(List<WorkerLateness> workers, long lateMillis, long waitMillis) {
        workers.get(0).add(lateMillis * MS);
        waitNanos += waitMillis * MS;
        look(workers, MS);
    }

    private void look(List<WorkerLateness> workers, long nowNanos) {
        workers.forEach(worker -> waits.consider(7, worker, nowNanos));
        waits.readSome(nowNanos);
    }
}
