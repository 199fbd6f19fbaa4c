package dev.rowan.service;

import dev.rowan.contracts.node.Role;
import dev.rowan.service.monitor.Logs;
import dev.rowan.service.security.Tls;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Starts one service, or several in one process. */
public final class Services {
    /** Where Rowan listens unless it is told otherwise, so that no other machine can connect. */
    public static final String ADDRESS = "127.0.0.1";
    /** The Spring profile of a process that runs only one of the services. */
    public static final String CLUSTER = "cluster";

    private static final Map<String, Object> SPRING_PROPERTIES = Map.ofEntries(
            Map.entry("server.shutdown", "graceful"),
            // A token, or the rights of a caller whose request is passed on, can outgrow the usual 8 KB.
            Map.entry("server.max-http-request-header-size", "64KB"),
            Map.entry("server.tomcat.max-keep-alive-requests", -1),
            Map.entry("server.tomcat.max-swallow-size", "256MB"),
            Map.entry("spring.main.banner-mode", "off"),
            Map.entry("spring.main.log-startup-info", false),
            Map.entry("spring.mvc.formcontent.filter.enabled", false),
            Map.entry("spring.mvc.publish-request-handled-events", false),
            Map.entry("spring.mvc.servlet.load-on-startup", 1),
            Map.entry("spring.web.resources.add-mappings", false));

    @ImportAutoConfiguration(SslAutoConfiguration.class)
    static final class TlsConfiguration {}

    private Services() {}

    /** The body of a service's {@code main}. */
    public static void run(Role role, Class<?> application) {
        try {
            Settings settings = Settings.of(Set.of(role), System.getenv());
            start(settings, Home.lock(settings.home()), application);
        } catch (RuntimeException e) {
            System.err.println("rowan: " + explain(e));
            System.exit(1);
        }
    }

    /** Why a start failed, in the operator's terms. */
    public static String explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof PortInUseException inUse) {
                return "Port " + inUse.getPort() + " is in use. Set ROWAN_PORT to another";
            }
        }
        return ErrorReply.of(failure).errorMessage();
    }

    /** Returns once the services are ready. Closing the context stops them and lets go of the home. */
    public static ConfigurableApplicationContext start(Settings settings, Home home, Class<?>... applications) {
        SpringApplication application = new SpringApplication(applications);
        application.addPrimarySources(settings.roles().contains(Role.METADATA)
                ? List.of(BaseConfiguration.class)
                : List.of(BaseConfiguration.class, RemoteMetadata.class));
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(
                new MapPropertySource("rowan", Map.of(
                        "server.address", NodeAddress.of(settings).bind().getHostAddress(),
                        "server.port", settings.port(),
                        "spring.application.name", "rowan-" + settings.serviceName(),
                        "spring.lifecycle.timeout-per-shutdown-phase",
                        settings.seconds("ROWAN_SHUTDOWN_SECONDS", 15).toString())));
        Map<String, Object> tls = Tls.serverProperties(settings);
        if (!tls.isEmpty()) {
            environment.getPropertySources().addFirst(new MapPropertySource("tls", tls));
            application.addPrimarySources(List.of(TlsConfiguration.class));
        }
        environment.setActiveProfiles(settings.standalone() ? "standalone" : CLUSTER);
        application.setEnvironment(environment);
        application.setDefaultProperties(SPRING_PROPERTIES);
        ApplicationContextInitializer<GenericApplicationContext> givenBeans = context -> {
            Logs.configure(settings);
            context.registerBean(Settings.class, () -> settings);
            context.registerBean(Home.class, () -> home);
        };
        application.addInitializers(givenBeans);
        return application.run();
    }
}
