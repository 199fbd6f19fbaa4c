package dev.rowan.segments.scan;

import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.segments.ingest.ExternalReads;
import dev.rowan.service.Events;
import dev.rowan.service.LiveNodes;
import java.io.IOException;
import java.nio.file.FileSystems;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that read segments. */
@Configuration(proxyBeanMethods = false)
class ScanConfiguration {
    private static final int HEAP_SHARE_OF_RESULT_CACHE = 20;

    @Bean
    FileChanges fileChanges() throws IOException {
        return new FileChanges(FileSystems.getDefault().newWatchService());
    }

    @Bean
    SegmentCache segmentCache(DeepStorage storage, FileChanges files) {
        int capacity = SegmentCache.capacityFor(Runtime.getRuntime().maxMemory());
        return new SegmentCache(storage, capacity, files::open);
    }

    @Bean
    ResultCache resultCache() {
        return new ResultCache(Runtime.getRuntime().maxMemory() / HEAP_SHARE_OF_RESULT_CACHE);
    }

    @Bean
    SegmentNode segmentNode(SegmentCache segments, InputSources sources, ResultCache results) {
        ExternalTables files = (scan, execution) -> new ExternalReads(sources).open(scan, execution);
        return new RepairingNode(new CachingNode(new FragmentRunner(segments, files), results));
    }

    @Bean
    SegmentWarmer segmentWarmer(SegmentCache segments, CatalogApi catalog, LiveNodes nodes, Events events) {
        SegmentWarmer warmer = new SegmentWarmer(segments, catalog, nodes.self(), () -> nodes.withRole(Role.SEGMENT));
        events.subscribe(warmer::onEvent);
        return warmer;
    }
}
