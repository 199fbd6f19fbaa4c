package dev.rowan.segments.stream;

import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.stream.StreamDecoder;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.spec.StreamFormat;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.contracts.supervisor.RejectedStore;
import dev.rowan.contracts.task.ViewMaintainer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.service.monitor.IngestMeters;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What the streams of one node work with. */
record StreamServices(
        String node,
        Engine engine,
        CatalogApi catalog,
        Commits commits,
        SegmentStore store,
        SegmentCache segments,
        Function<String, Optional<Map<String, String>>> lookups,
        ViewMaintainer views,
        RejectedStore rejected,
        IdempotencyKeys keys,
        BiFunction<StreamFormat, ReadSchema, StreamDecoder> decoders,
        IngestMeters meters,
        Sessions sessions) {}
