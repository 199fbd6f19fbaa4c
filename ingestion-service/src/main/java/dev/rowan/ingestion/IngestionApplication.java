package dev.rowan.ingestion;

import dev.rowan.contracts.node.Role;
import dev.rowan.service.Services;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** The ingestion service: validates specs, and serves Druid's task API. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
public class IngestionApplication {
    public static void main(String[] arguments) {
        Services.run(Role.INGESTION, IngestionApplication.class);
    }
}
