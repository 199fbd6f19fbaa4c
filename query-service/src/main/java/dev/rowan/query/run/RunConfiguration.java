package dev.rowan.query.run;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.engine.exec.Engine;
import dev.rowan.fanout.ClusterDispatcher;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.fanout.ExchangeCounters;
import dev.rowan.fanout.LocalDispatcher;
import dev.rowan.fanout.wire.HttpSegmentNodes;
import dev.rowan.query.rollup.ServedQueries;
import dev.rowan.service.Chore;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import dev.rowan.service.StreamRecovery;
import dev.rowan.service.connection.Watchdog;
import dev.rowan.service.security.ServiceAccess;
import java.time.Duration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Profile;

/** The beans that run queries. */
@Configuration(proxyBeanMethods = false)
class RunConfiguration {
    @Bean
    CatalogCache catalogCache(CatalogApi catalog, LookupStore lookups) {
        return new CatalogCache(catalog, lookups);
    }

    @Bean
    LastKnownCatalog lastKnownCatalog(CatalogCache catalogs, Settings settings) {
        return new LastKnownCatalog(catalogs, settings.flag("ROWAN_ALLOW_STALE_CATALOG", false));
    }

    @Bean
    @Profile(Services.CLUSTER)
    Chore followingTheCatalog(LastKnownCatalog lastKnown) {
        return new Chore("last-known-catalog", Duration.ofSeconds(1), lastKnown::update);
    }

    @Bean
    ExchangeCounters exchangeCounters() {
        return new ExchangeCounters();
    }

    @Bean
    @Lazy
    HttpCluster httpCluster(LiveNodes nodes, ExchangeCounters counters, ServiceAccess access) {
        return new HttpCluster(nodes, new HttpSegmentNodes(counters, access.headers(), access.tls()));
    }

    @Bean
    Dispatcher queryDispatcher(
            ObjectProvider<SegmentNode> ownNode, ObjectProvider<HttpCluster> cluster, ExchangeCounters counters) {
        SegmentNode node = ownNode.getIfAvailable();
        return node == null ? new ClusterDispatcher(cluster.getObject(), counters) : new LocalDispatcher(node);
    }

    @Bean
    LiveTails liveTails(CatalogCache catalogs, StreamOwners owners, StreamRecovery recovery) {
        return new LiveTails(catalogs, owners, table -> recovery.await(table, RecoveryWaits.PATIENCE, () -> { }));
    }

    @Bean
    QueryRunner queryRunner(
            Engine engine,
            LastKnownCatalog catalogs,
            Dispatcher dispatcher,
            Watchdog watchdog,
            ServedQueries served,
            LiveTails tails) {
        return new QueryRunner(engine, catalogs, served.counting(dispatcher), watchdog, tails);
    }

    /** Keeps garbage collection from the files of long queries. Short ones end within its grace. */
    @Bean
    Chore readerReports(QueryRunner queries, Garbage garbage, LiveNodes nodes) {
        return new Chore("report of long queries", Garbage.READER_REPORTS, () -> {
            Duration age = queries.ageOfOldest();
            if (age.compareTo(Garbage.READER_REPORTS) >= 0) {
                garbage.reading(nodes.self().id(), age.toMillis());
            }
        });
    }
}
