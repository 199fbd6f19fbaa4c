package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.service.kafka.Topic;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the owners that the catalog still names, but that read no more. */
record LostOwners(StreamOwners owners) {
    /** The dead nodes that own partitions, by stream. */
    Map<String, Set<String>> deadIn(CatalogHead head) {
        Map<String, Boolean> dead = new HashMap<>();
        Map<String, Set<String>> byStream = new HashMap<>();
        head.streams().values().stream().flatMap(List::stream).forEach(position -> ownerOf(position)
                .map(StreamOwner::node)
                .filter(node -> dead.computeIfAbsent(node, this::isDead))
                .ifPresent(node -> byStream.computeIfAbsent(position.stream(), _ -> new HashSet<>()).add(node)));
        return byStream;
    }

    private boolean isDead(String node) {
        return owners.ask(node, rows -> {
            rows.keep(List.of());
            return true;
        }, () -> { }).isEmpty();
    }

    /** The positions of lost owners in partitions that the stream no longer has, which so get no next owner. */
    List<StreamPosition> abandoned(String stream, List<StreamPosition> positions, Map<String, Topic> topics) {
        Map<StreamOwner, Boolean> ended = new HashMap<>();
        return positions.stream()
                .filter(position -> position.stream().equals(stream) && !isIn(topics.get(position.topic()), position))
                .filter(held -> ownerOf(held).map(by -> ended.computeIfAbsent(by, this::hasEnded)).orElse(false))
                .toList();
    }

    private static boolean isIn(@Nullable Topic topic, StreamPosition position) {
        return topic != null && position.partition() < topic.partitions();
    }

    /** Also true if it has committed meanwhile, and then the catalog refuses a change from its old position. */
    private boolean hasEnded(StreamOwner owner) {
        return owners.ask(owner.node(), rows -> rows.settled(owner.next()), () -> { }).orElse(true);
    }

    private static Optional<StreamOwner> ownerOf(StreamPosition position) {
        return Optional.ofNullable(position.owner()).map(StreamOwner::parse);
    }
}
