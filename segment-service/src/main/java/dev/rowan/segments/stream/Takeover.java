package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.Advance;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.supervisor.Gap;
import dev.rowan.service.kafka.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/**
 * Where a consumer starts in the partitions that it was given. Committing the advances fences their last owner.
 *
 * @param owned the offsets of those partitions after the advances
 * @param gaps unless all are skipped, nothing may be committed
 * @param whole whether it has all the partitions
 * @param lostUpTo where the partitions end whose last owner did not hand them over, and so may have shown more
 */
record Takeover(
        List<Advance> advances,
        List<StreamPosition> owned,
        List<Gap> gaps,
        boolean whole,
        Map<TopicPartition, Long> lostUpTo) {
    /**
     * @param topics as described after the positions were read
     * @param truncations where Kafka said that a partition's log parts from what was read of it
     */
    static Takeover plan(
            SupervisorSpec spec,
            List<StreamPosition> positions,
            Map<String, Topic> topics,
            Set<TopicPartition> assigned,
            Map<TopicPartition, Long> truncations,
            StreamOwner owner) {
        Map<TopicPartition, StreamPosition> held = positions.stream()
                .filter(position -> position.stream().equals(spec.id()))
                .collect(Collectors.toMap(Takeover::partitionOf, position -> position));
        Map<String, Integer> known = new HashMap<>();
        held.keySet().forEach(partition -> known.merge(partition.topic(), partition.partition() + 1, Math::max));
        boolean patternHasBegun =
                spec.source().pattern() != null && !Collections.disjoint(known.keySet(), topics.keySet());
        List<Advance> advances = new ArrayList<>();
        List<StreamPosition> owned = new ArrayList<>();
        List<Gap> gaps = new ArrayList<>();
        Map<TopicPartition, Long> lostUpTo = new HashMap<>();
        for (Topic topic : topics.values()) {
            for (int number = 0; number < topic.partitions(); number++) {
                TopicPartition partition = new TopicPartition(topic.name(), number);
                StreamPosition from = held.get(partition);
                long start = topic.starts().get(number);
                long end = topic.ends().get(number);
                long offset;
                if (from == null) {
                    // A partition that appears while the stream runs has no old records to pass over.
                    Integer count = known.get(topic.name());
                    boolean isNew = count == null ? patternHasBegun : number >= count;
                    offset = isNew || spec.source().useEarliestOffset() ? start : end;
                } else if (assigned.contains(partition)) {
                    Optional<Gap> gap = gapIn(
                            from, topic, truncations.getOrDefault(partition, end), spec.resetOffsetAutomatically());
                    gap.ifPresent(gaps::add);
                    offset = gap.map(Takeover::resumption).orElse(from.offset());
                    if (from.owner() != null && offset < end) {
                        lostUpTo.put(partition, end);
                    }
                } else {
                    continue;
                }
                // The first consumer fixes the start of the others' partitions too, so that all begin at one moment.
                StreamPosition to = new StreamPosition(spec.id(), topic.name(), number, topic.id(), offset,
                        assigned.contains(partition) ? owner.text() : null);
                advances.add(new Advance(from, to));
                if (assigned.contains(partition)) {
                    owned.add(to);
                }
            }
        }
        int partitions = topics.values().stream().mapToInt(Topic::partitions).sum();
        return new Takeover(advances, owned, gaps, owned.size() == partitions, lostUpTo);
    }

    /** Also takes these from their owners, for whom nobody is to wait any more. */
    Takeover releasing(List<StreamPosition> abandoned) {
        List<Advance> all = new ArrayList<>(advances);
        abandoned.forEach(position -> all.add(new Advance(position, position.ownedBy(null))));
        return new Takeover(all, owned, gaps, whole, lostUpTo);
    }

    static TopicPartition partitionOf(StreamPosition offset) {
        return new TopicPartition(offset.topic(), offset.partition());
    }

    private static Optional<Gap> gapIn(StreamPosition committed, Topic topic, long end, boolean skipped) {
        long start = topic.starts().get(committed.partition());
        boolean recreated = !committed.topicId().isEmpty() && !committed.topicId().equals(topic.id());
        if (!recreated && committed.offset() >= start && committed.offset() <= end) {
            return Optional.empty();
        }
        Gap.Cause cause = recreated
                ? Gap.Cause.TOPIC_RECREATED
                : committed.offset() < start ? Gap.Cause.EXPIRED : Gap.Cause.TRUNCATED;
        return Optional.of(
                new Gap(topic.name(), committed.partition(), cause, committed.offset(), start, end, skipped));
    }

    /** The table already has what is left of a truncated log. */
    private static long resumption(Gap gap) {
        return gap.cause() == Gap.Cause.TRUNCATED ? gap.end() : gap.earliest();
    }
}
