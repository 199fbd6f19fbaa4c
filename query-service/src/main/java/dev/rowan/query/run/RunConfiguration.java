package dev.rowan.query.run;

import org.springframework.context.annotation.Lazy;

import org.springframework.beans.factory.ObjectProvider;

/** The beans that run queries. */
@Configuration(proxyBeanMethods = false)
class RunConfiguration {
    @Bean
    CatalogCache catalogCache(CatalogApi catalog, LookupStore lookups) {
        return new CatalogCache(catalog, lookups);
    }

    @Bean
    ExchangeCounters exchangeCounters() {
        return new ExchangeCounters();
    }

    @Bean
    @Lazy
    HttpCluster httpCluster(LiveNodes nodes, ExchangeCounters counters) {
        return new HttpCluster(nodes, new HttpSegmentNodes(counters));
    }

    @Bean
    Dispatcher queryDispatcher(
            ObjectProvider<SegmentNode> ownNode, ObjectProvider<HttpCluster> cluster, ExchangeCounters counters) {
        SegmentNode node = ownNode.getIfAvailable();
        return node == null ? new ClusterDispatcher(cluster.getObject(), counters) : new LocalDispatcher(node);
    }

    @Bean
    QueryRunner queryRunner(Engine engine, CatalogCache catalogs, Dispatcher dispatcher, Watchdog watchdog) {
        return new QueryRunner(engine, catalogs, dispatcher, watchdog);
    }
}
