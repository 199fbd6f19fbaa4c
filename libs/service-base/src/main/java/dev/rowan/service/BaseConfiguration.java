package dev.rowan.service;

import dev.rowan.engine.exec.Engine;
import dev.rowan.service.connection.ConnectionConfiguration;
import dev.rowan.service.kafka.KafkaClusters;
import dev.rowan.service.monitor.MonitorConfiguration;
import dev.rowan.service.security.Credentials;
import dev.rowan.service.security.Gate;
import dev.rowan.service.security.ServiceAccess;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.http.converter.autoconfigure.HttpMessageConvertersAutoConfiguration;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** The beans that every service has. Auto-configurations are named, not discovered, to keep start-up short. */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration({
    TomcatServletWebServerAutoConfiguration.class,
    DispatcherServletAutoConfiguration.class,
    HttpMessageConvertersAutoConfiguration.class,
    WebMvcAutoConfiguration.class
})
@Import({
    WebSetup.class,
    FrontFilter.class,
    StatusController.class,
    ServiceClients.class,
    LiveNodes.class,
    LiveOwners.class,
    OwnerCheckpoints.class,
    StreamRecovery.class,
    KafkaClusters.class,
    Readiness.class,
    MonitorConfiguration.class,
    ConnectionConfiguration.class
})
class BaseConfiguration {
    @Bean
    JsonMapper jsonMapper() {
        StreamReadConstraints limits = StreamReadConstraints.builder()
                .maxStringLength(FrontFilter.MAX_REQUEST_BYTES)
                .build();
        return new JsonMapper(JsonFactory.builder().streamReadConstraints(limits).build());
    }

    @Bean
    Engine engine(Settings settings) {
        return new Engine(settings.home().resolve("spill"));
    }

    @Bean
    ServiceAccess serviceAccess(Settings settings) {
        return new ServiceAccess(settings.variables());
    }

    /** A process that asks for no credentials has none, and loads none of Spring Security. */
    @Bean
    @Nullable Gate gate(Settings settings) {
        return Credentials.areAskedFor(settings) ? new Gate(settings) : null;
    }

    @Bean
    Events events() {
        return new Events();
    }

    @Bean
    @Nullable KafkaRelay kafkaRelay(Settings settings, KafkaClusters clusters, Events events, JsonMapper json) {
        return settings.text(Settings.KAFKA).map(_ -> new KafkaRelay(clusters, events, json)).orElse(null);
    }
}
