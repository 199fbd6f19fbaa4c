package dev.rowan.query;

import dev.rowan.contracts.node.Role;
import dev.rowan.service.Services;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** The query service, and the one address that clients need. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
public class QueryApplication {
    public static void main(String[] arguments) {
        Services.run(Role.QUERY, QueryApplication.class);
    }
}
