package dev.rowan.metadata;

import dev.rowan.contracts.node.Role;
import dev.rowan.service.Services;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** The metadata service: the catalog, tasks, leases, lookups and live nodes, in one database. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
public class MetadataApplication {
    public static void main(String[] arguments) {
        Services.run(Role.METADATA, MetadataApplication.class);
    }
}
