package dev.rowan.fanout;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.vector.Hashes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Which nodes serve a segment, by rendezvous hashing: each node scores each segment, and the highest scores win. Every
 * process works this out alone, and a node that comes or goes moves only its own share.
 */
public final class Placement {
    public static final int REPLICAS = 2;

    private Placement() {}

    /** The segments of each node that is first for any, in the order of the nodes and of the segments. */
    static Map<Node, List<SegmentRef>> assign(List<SegmentRef> segments, List<Node> nodes) {
        List<List<SegmentRef>> shares = new ArrayList<>();
        nodes.forEach(_ -> shares.add(new ArrayList<>()));
        for (SegmentRef segment : segments) {
            shares.get(segment.live() ? ownerOf(segment, nodes) : firstFor(segment, nodes)).add(segment);
        }
        Map<Node, List<SegmentRef>> assigned = new LinkedHashMap<>();
        for (int node = 0; node < nodes.size(); node++) {
            if (!shares.get(node).isEmpty()) {
                assigned.put(nodes.get(node), shares.get(node));
            }
        }
        return assigned;
    }

    /** One node for segments that are not to be divided, of which the live ones all have the same owner. */
    static Node oneFor(List<SegmentRef> segments, List<Node> nodes) {
        return nodes.get(segments.stream()
                .filter(SegmentRef::live)
                .findFirst()
                .map(live -> ownerOf(live, nodes))
                .orElseGet(() -> firstFor(segments.getFirst(), nodes)));
    }

    private static int firstFor(SegmentRef segment, List<Node> nodes) {
        int best = 0;
        long bestScore = Long.MIN_VALUE;
        for (int node = 0; node < nodes.size(); node++) {
            long score = score(segment, nodes.get(node));
            if (score > bestScore) {
                best = node;
                bestScore = score;
            }
        }
        return best;
    }

    /** No other node can stand in for the one that has a live segment. */
    private static int ownerOf(SegmentRef segment, List<Node> nodes) {
        String owner = segment.liveNode();
        return IntStream.range(0, nodes.size())
                .filter(node -> nodes.get(node).id().equals(owner))
                .findFirst()
                .orElseThrow(LiveRows::moved);
    }

    /** The nodes that keep the segment ready. Queries go to the first, and to the next if that one is lost. */
    public static List<Node> replicas(SegmentRef segment, List<Node> nodes) {
        return nodes.stream()
                .filter(node -> !segment.live() || node.id().equals(segment.liveNode()))
                .sorted(Comparator.comparingLong((Node node) -> score(segment, node)).reversed())
                .limit(REPLICAS)
                .toList();
    }

    private static long score(SegmentRef segment, Node node) {
        return Hashes.mix(Hashes.combine(Hashes.mix(node.id().hashCode()), segment.id().hashCode()));
    }
}
