package dev.rowan.ingestion.supervisor;

import dev.rowan.contracts.supervisor.SupervisorStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** One consumer's row counts, in the shape that Druid gives a task's. */
record DruidSupervisorStats(Map<String, Object> movingAverages, Map<String, Object> totals) {
    private static final String PHASE = "buildSegments";
    /** In the order of {@link RowCounts#toArray}. */
    private static final List<String> COUNTS =
            List.of("processed", "thrownAway", "duplicates", "unparseable", "processedBytes");

    /** By task group, and then by task. Each consumer is a group of its own. */
    static Map<String, Map<String, DruidSupervisorStats>> of(SupervisorStatus status) {
        Map<String, Map<String, DruidSupervisorStats>> groups = new LinkedHashMap<>();
        for (SupervisorStatus.LiveConsumer consumer : status.consumers()) {
            groups.put(String.valueOf(groups.size()),
                    Map.of(DruidSupervisorStatus.taskId(consumer.report()), of(consumer)));
        }
        return groups;
    }

    private static DruidSupervisorStats of(SupervisorStatus.LiveConsumer consumer) {
        Map<String, Object> averages = new LinkedHashMap<>();
        for (double[] rates : consumer.rates()) {
            averages.put(SupervisorStatus.LiveConsumer.MINUTES.get(averages.size()) + "m",
                    named(count -> rates[count]));
        }
        long[] totals = consumer.report().rows().toArray();
        return new DruidSupervisorStats(Map.of(PHASE, averages), Map.of(PHASE, named(count -> totals[count])));
    }

    private static Map<String, Number> named(IntFunction<Number> values) {
        Map<String, Number> named = new LinkedHashMap<>();
        COUNTS.forEach(name -> named.put(name, values.apply(named.size())));
        // Rowan stores no part of a row that it cannot read whole.
        named.put("processedWithError", 0);
        return named;
    }
}
