package dev.tickswap.agent.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThrottlingTest {
    @TempDir
    Path root;

    @Test
    void aQuotaAboveTheProcesssOwnGroupCountsToo() throws IOException {
        write("proc/self/cgroup", "0::/pod/app\n");
        write("proc/self/mountinfo", "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
        write("sys/fs/cgroup/pod/cpu.stat", "nr_periods 90\nnr_throttled 7\n");
        write("sys/fs/cgroup/pod/app/cpu.stat", "nr_periods 90\nnr_throttled 2\n");
        write("sys/fs/cgroup/pod/neighbour/cpu.stat", "nr_periods 90\nnr_throttled 80\n");

        assertThat(Throttling.find(root).getAsLong()).isEqualTo(9);
    }

    @Test
    void aContainerOfVersionOneFindsItsGroupAtTheTop() throws IOException {
        write("proc/self/cgroup", "5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n");
        write(
                "proc/self/mountinfo",
                "37 36 0:33 /docker/abc /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
        write("sys/fs/cgroup/cpu,cpuacct/cpu.stat", "nr_throttled 3\n");
        Throttling throttling = Throttling.find(root);
        write("sys/fs/cgroup/cpu,cpuacct/cpu.stat", "nr_throttled 4\n");

        assertThat(throttling.getAsLong()).isEqualTo(4);
    }

    @Test
    void theFolderNeedNotBeNamedAsTheControllersAreListed() throws IOException {
        write("proc/self/cgroup", "5:cpuset:/\n4:cpuacct,cpu:/system.slice/app.service\n");
        write("proc/self/mountinfo", """
                36 35 0:32 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset
                37 35 0:33 / /sys/fs/cgroup/cpu,cpuacct rw shared:9 - cgroup cgroup rw,cpuacct,cpu
                38 35 0:33 / /again rw shared:9 - cgroup cgroup rw,cpuacct,cpu
                """);
        write("sys/fs/cgroup/cpu,cpuacct/system.slice/app.service/cpu.stat", "nr_throttled 6\n");
        write("again/system.slice/app.service/cpu.stat", "nr_throttled 6\n");

        assertThat(Throttling.find(root).getAsLong()).isEqualTo(6);
    }

    @Test
    void aSystemWithoutControlGroupsIsNeverThrottled() {
        assertThat(Throttling.find(root).getAsLong()).isZero();
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }
}
