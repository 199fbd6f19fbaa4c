package dev.rowan.ingestion.supervisor;

import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.contracts.spec.OffsetsSpec;
import dev.rowan.contracts.supervisor.ConsumerReport;
import dev.rowan.contracts.supervisor.Gap;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.engine.time.Instants;
import dev.rowan.service.kafka.Topic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A supervisor's status in Druid's shape, where each node's consumer stands for a task. {@code committedOffsets} and
 * {@code gaps} are Rowan's own.
 */
record DruidSupervisorStatus(
        String dataSource,
        String stream,
        int partitions,
        int replicas,
        List<Task> activeTasks,
        List<Task> publishingTasks,
        Map<String, Long> latestOffsets,
        Map<String, Long> committedOffsets,
        Map<String, Long> minimumLag,
        long aggregateLag,
        String offsetsLastUpdated,
        boolean suspended,
        boolean healthy,
        String state,
        String detailedState,
        List<RecentError> recentErrors,
        List<Gap> gaps) {

    record Task(
            String id, Map<String, Long> startingOffsets, String startTime, String type,
            Map<String, Long> currentOffsets, Map<String, Long> lag) {}

    record RecentError(String timestamp, String exceptionClass, String message, boolean streamException) {}

    /** @param topics as Kafka has them now, or none if it does not say */
    static DruidSupervisorStatus of(
            SupervisorStatus status, List<StreamPosition> positions, Map<String, Topic> topics, long now) {
        Supervisor supervisor = status.supervisor();
        KafkaSource source = supervisor.spec().source();
        List<String> read = source.select(positions.stream().map(StreamPosition::topic).distinct().toList());
        Map<String, Long> committed = new TreeMap<>();
        positions.stream().filter(position -> read.contains(position.topic())).forEach(position ->
                committed.put(OffsetsSpec.nameOf(source, position.topic(), position.partition()), position.offset()));

        Map<String, Long> latest = new TreeMap<>();
        Map<String, Long> reached = new TreeMap<>(committed);
        for (SupervisorStatus.LiveConsumer consumer : status.consumers()) {
            for (ConsumerReport.Position position : consumer.report().positions()) {
                String name = OffsetsSpec.nameOf(source, position.topic(), position.partition());
                latest.merge(name, position.end(), Math::max);
                reached.merge(name, position.current(), Math::max);
            }
        }
        for (Topic topic : topics.values()) {
            for (int partition = 0; partition < topic.partitions(); partition++) {
                String name = OffsetsSpec.nameOf(source, topic.name(), partition);
                latest.put(name, topic.ends().get(partition));
                reached.putIfAbsent(name, (source.useEarliestOffset() ? topic.starts() : topic.ends()).get(partition));
            }
        }
        Map<String, Long> lag = new TreeMap<>();
        latest.forEach((name, end) -> lag.put(name, Math.max(end - reached.getOrDefault(name, end), 0)));

        return new DruidSupervisorStatus(
                supervisor.table(), source.name(), reached.size(), 1,
                status.consumers().stream()
                        .map(SupervisorStatus.LiveConsumer::report)
                        .filter(report -> !report.positions().isEmpty())
                        .map(report -> task(report, source, committed, lag))
                        .toList(),
                List.of(), latest, committed, lag, lag.values().stream().mapToLong(Long::longValue).sum(),
                Instants.format(now), supervisor.suspended(), status.condition().healthy(), status.condition().state(),
                status.condition().name(),
                status.incidents().stream().map(DruidSupervisorStatus::error).toList(),
                status.incidents().stream().flatMap(incident -> Stream.ofNullable(incident.gap())).toList());
    }

    static String taskId(ConsumerReport report) {
        return "index_kafka_" + report.supervisor() + "_" + report.node();
    }

    private static Task task(
            ConsumerReport report, KafkaSource source, Map<String, Long> committed, Map<String, Long> lag) {
        Map<String, Long> current = new TreeMap<>();
        report.positions().forEach(position ->
                current.put(OffsetsSpec.nameOf(source, position.topic(), position.partition()), position.current()));
        return new Task(taskId(report), within(committed, current.keySet()), Instants.format(report.startedAt()),
                "ACTIVE", current, within(lag, current.keySet()));
    }

    private static Map<String, Long> within(Map<String, Long> values, Set<String> partitions) {
        Map<String, Long> kept = new TreeMap<>(values);
        kept.keySet().retainAll(partitions);
        return kept;
    }

    private static RecentError error(SupervisorStatus.Incident incident) {
        String kind =
                incident.gap() != null ? "OffsetGap" : incident.fromKafka() ? "StreamException" : "RowanException";
        return new RecentError(Instants.format(incident.at()), kind, incident.message(), incident.fromKafka());
    }
}
