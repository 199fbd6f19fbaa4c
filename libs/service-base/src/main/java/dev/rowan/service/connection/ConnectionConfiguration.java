package dev.rowan.service.connection;

import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What a service needs to stop queries that nobody waits for any more. */
@Configuration(proxyBeanMethods = false)
public class ConnectionConfiguration {
    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> connectionAwareProtocol() {
        return factory -> factory.setProtocol(ConnectionAwareProtocol.class.getName());
    }

    /** A table's name may hold a backslash, which Tomcat would otherwise refuse in a path. */
    @Bean
    TomcatConnectorCustomizer encodedBackslashes() {
        return connector -> connector.setEncodedReverseSolidusHandling("passthrough");
    }

    @Bean
    Watchdog watchdog() {
        return new Watchdog();
    }
}
