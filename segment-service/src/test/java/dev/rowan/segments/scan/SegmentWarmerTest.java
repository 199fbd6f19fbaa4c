package dev.rowan.segments.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.engine.table.SegmentRef;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentWarmerTest implements CatalogApi {
    @TempDir
    private Path folder;

    private StoredTables tables;

    @Test
    void eachSegmentIsOpenOnTwoNodesUntilItLeavesTheTable() throws IOException {
        tables = new StoredTables(folder);
        List<SegmentRef> segments = tables.write("clicks", 12, 5);
        List<Node> nodes = Stream.of("a", "b", "c").map(id -> new Node(id, Set.of(Role.SEGMENT), "", 0, 0)).toList();
        List<SegmentCache> caches = new ArrayList<>();
        List<SegmentWarmer> warmers = new ArrayList<>();
        for (Node node : nodes) {
            caches.add(tables.newCache(100));
            warmers.add(new SegmentWarmer(caches.getLast(), this, node, () -> nodes));
        }

        warmers.forEach(SegmentWarmer::catchUp);
        assertThat(caches.stream().mapToLong(SegmentCache::size).sum()).isEqualTo(24);

        tables.publish("clicks", segments.subList(0, 5));
        warmers.forEach(SegmentWarmer::catchUp);
        assertThat(caches.stream().mapToLong(SegmentCache::size).sum()).isEqualTo(10);
    }

    @Override
    public long revision() {
        return tables.table("clicks").orElseThrow().version();
    }

    @Override
    public CatalogHead head() {
        return new CatalogHead(revision(), Map.of("clicks", revision()), Map.of());
    }

    @Override
    public TableSnapshot table(String name, long version) {
        return new TableSnapshot(tables.table(name).orElseThrow(), List.of(), Map.of());
    }
}
