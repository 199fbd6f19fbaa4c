package dev.rowan.segments.stream;

import dev.rowan.connectors.stream.StreamDecoders;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.contracts.supervisor.RejectedStore;
import dev.rowan.contracts.supervisor.SupervisorStore;
import dev.rowan.contracts.task.ViewMaintainer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.service.Chore;
import dev.rowan.service.Events;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Services;
import dev.rowan.service.kafka.KafkaClusters;
import dev.rowan.service.monitor.IngestMeters;
import dev.rowan.service.monitor.Meters;
import java.time.Duration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.context.event.ContextClosedEvent;

/** The beans that read streams. */
@Configuration(proxyBeanMethods = false)
class StreamConfiguration {
    @Bean
    StreamServices streamServices(
            LiveNodes nodes,
            Engine engine,
            CatalogApi catalog,
            ObjectProvider<Commits> commits,
            SegmentStore store,
            SegmentCache segments,
            LookupStore lookups,
            ObjectProvider<ViewMaintainer> views,
            RejectedStore rejected,
            IdempotencyKeys keys,
            KafkaClusters clusters,
            IngestMeters meters,
            Sessions sessions) {
        return new StreamServices(
                nodes.self().id(),
                engine,
                catalog,
                (key, commit) -> commits.getObject().commit(key, commit),
                store,
                segments,
                lookups::entries,
                views.getIfAvailable(() -> (change, _) -> Commit.of(change)),
                rejected,
                keys,
                (format, schema) -> StreamDecoders.of(format, schema, clusters.hosts()),
                meters,
                sessions);
    }

    @Bean
    StreamMeters streamMeters(Meters meters, IngestMeters ingestion) {
        return new StreamMeters(meters, ingestion);
    }

    @Bean
    StreamHost streamHost(
            SupervisorStore store,
            KafkaClusters clusters,
            StreamServices services,
            StreamMeters meters,
            StreamOwners owners,
            Events events) {
        StreamHost host = new StreamHost(store, clusters, services, meters, new LostOwners(owners));
        events.subscribe(host::notice);
        return host;
    }

    @Bean
    @Profile(Services.CLUSTER)
    Chore evictingTheDead(StreamHost host) {
        return new Chore("dead-stream-owners", Duration.ofMillis(500), host::evictTheDead);
    }

    @Bean
    ApplicationListener<ApplicationStartedEvent> streamsStart(StreamHost host) {
        return _ -> host.start();
    }

    /** Before the server stops, so that queries can read the live rows until they are committed. */
    @Bean
    ApplicationListener<ContextClosedEvent> streamsStop(StreamHost host) {
        return _ -> host.close();
    }
}
