package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogFeed;
import dev.rowan.contracts.catalog.CatalogHistory;
import dev.rowan.contracts.catalog.TableCache;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class CatalogConfiguration {
    @Bean
    CatalogApi catalogApi(CatalogFeed feed, CatalogHistory history) {
        return new TableCache(feed, history);
    }
}
