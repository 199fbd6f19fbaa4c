package dev.rowan.service.monitor;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.BrowserGuard;
import dev.rowan.service.NodeAddress;
import dev.rowan.service.Settings;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;

/**
 * A second port, which serves the {@link Actuator} and nothing else, in plain HTTP and without credentials. It has
 * threads of its own, so a process that is busy still answers its probes.
 */
public final class ManagementPort implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    public static final String SETTING = "ROWAN_MANAGEMENT_PORT";

    private static final int ANY_FREE_PORT = 0;

    private final Settings settings;
    private final ObjectProvider<Actuator> actuator;
    private final Connector connector = new Connector();

    ManagementPort(Settings settings, ObjectProvider<Actuator> actuator) {
        this.settings = settings;
        this.actuator = actuator;
    }

    /** Without one, as in standalone by default, the actuator is on the main port. */
    public static boolean existsIn(Settings settings) {
        return !settings.standalone() || settings.text(SETTING).isPresent();
    }

    public int port() {
        return existsIn(settings) ? connector.getLocalPort() : settings.port();
    }

    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        if (!existsIn(settings)) {
            return;
        }
        NodeAddress addresses = NodeAddress.of(settings);
        BrowserGuard guard = new BrowserGuard(settings);
        connector.setPort(settings.number(SETTING, ANY_FREE_PORT, 65_535));
        connector.setProperty("address", addresses.bind().getHostAddress());
        connector.setProperty("minSpareThreads", "1");
        connector.setProperty("maxThreads", "8");
        factory.addAdditionalConnectors(connector);
        factory.addEngineValves(new ValveBase(true) {
            @Override
            public void invoke(Request request, Response response) throws IOException, ServletException {
                if (!request.getConnector().equals(connector)) {
                    getNext().invoke(request, response);
                } else if (guard.knows(request.getHeader("Host"))) {
                    actuator.getObject().serve(request, response);
                } else {
                    response.setStatus(RowanException.Category.FORBIDDEN.httpStatus());
                }
            }
        });
    }
}
