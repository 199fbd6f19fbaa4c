package dev.rowan.segments.rollup;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.contracts.task.ViewMaintainer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.fanout.Placement;
import dev.rowan.segments.ingest.PinnedCatalog;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.service.Events;
import dev.rowan.service.LiveNodes;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that keep materialized views up to date. */
@Configuration(proxyBeanMethods = false)
class RollupConfiguration {
    private final CatalogApi catalog;
    private final Supplier<PinnedCatalog> catalogs;
    private final StateWriter writer;

    RollupConfiguration(CatalogApi catalog, LookupStore lookups, SegmentStore store, SegmentCache segments) {
        this.catalog = catalog;
        catalogs = () -> new PinnedCatalog(catalog, lookups::entries, OptionalLong.empty());
        writer = new StateWriter(store, segments);
    }

    @Bean
    ViewMaintainer viewMaintainer() {
        return new ViewMaintenance(catalogs, writer);
    }

    @Bean
    TaskRunner viewTaskRunner() {
        return new ViewTaskRunner(catalogs, writer);
    }

    @Bean
    StateBackfill stateBackfill(Commits commits, Engine engine, LiveNodes nodes, Events events) {
        StateBackfill backfill = new StateBackfill(catalog, catalogs, commits, writer, engine,
                segment -> Placement.replicas(segment, nodes.withRole(Role.SEGMENT)).indexOf(nodes.self()) == 0);
        events.subscribe(backfill::onEvent);
        return backfill;
    }

    @Bean
    ApplicationListener<ApplicationStartedEvent> stateBackfillStart(StateBackfill backfill) {
        return _ -> backfill.start();
    }
}
