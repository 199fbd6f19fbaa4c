package dev.rowan.segments.scan;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.service.monitor.Meters;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.stereotype.Component;

/** The meters of a segment node's caches. */
@Component
final class ScanMeters {
    ScanMeters(Meters meters, SegmentCache segments, ResultCache results, DeepStorage storage) {
        MeterRegistry registry = meters.registry();
        FunctionCounter.builder("result.cache.lookups", results, cache -> cache.statistics().hitCount())
                .tag("result", "hit")
                .register(registry);
        FunctionCounter.builder("result.cache.lookups", results, cache -> cache.statistics().missCount())
                .tag("result", "miss")
                .register(registry);
        Gauge.builder("result.cache.entries", results::size).register(registry);
        Gauge.builder("segments.open", segments::size).description("Segments that are mapped").register(registry);
        FunctionCounter.builder("segment.opens", segments, SegmentCache::opens).register(registry);
        storage.cache().ifPresent(disk -> {
            Gauge.builder("segment.cache.bytes", disk::used).description("Local copies of segments").register(registry);
            Gauge.builder("segment.cache.capacity.bytes", disk::capacity).register(registry);
        });
    }
}
