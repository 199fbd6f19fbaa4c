package dev.rowan.service;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;

/**
 * Druid's reply to {@code /status}, with Rowan's version and the process's load.
 *
 * @param cpu the share of its processors that the process has used since it was last asked, from 0 to 1
 */
public record ProcessStatus(
        String version, String rowanVersion, List<Object> modules, Memory memory, int processors, double cpu) {
    public record Memory(long maxMemory, long totalMemory, long freeMemory, long usedMemory) {}

    public static ProcessStatus measure() {
        Runtime runtime = Runtime.getRuntime();
        long total = runtime.totalMemory();
        long free = runtime.freeMemory();
        double cpu = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuLoad();
        return new ProcessStatus(
                StatusController.DRUID_VERSION,
                Objects.requireNonNullElse(ProcessStatus.class.getPackage().getImplementationVersion(), "development"),
                List.of(),
                new Memory(runtime.maxMemory(), total, free, total - free),
                runtime.availableProcessors(),
                cpu > 0 ? cpu : 0);
    }
}
