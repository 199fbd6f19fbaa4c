package dev.rowan.service;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.NodeRegistry;
import dev.rowan.contracts.node.Role;
import dev.rowan.service.monitor.ManagementPort;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.RestController;

/** One service in this process, with only the beans that every service has and the given controllers. */
record TestService(ConfigurableApplicationContext context, int port) implements AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    @RestController
    static class Registry implements NodeRegistry {
        @Override
        public List<Node> heartbeat(Node node) {
            return List.of(node);
        }

        @Override
        public void leave(String id) {}
    }

    static TestService start(Path home, Map<String, String> variables, Class<?> controller) {
        int port = FreePorts.find(1).getFirst();
        Settings settings = Settings.of(Set.of(Role.METADATA), variables)
                .with(Settings.HOME, home.toString())
                .with(Settings.PORT, String.valueOf(port));
        return new TestService(Services.start(settings, Home.lock(home), controller, Registry.class), port);
    }

    int managementPort() {
        return context.getBean(ManagementPort.class).port();
    }

    static HttpResponse<String> get(int port, String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
        if (headers.length > 0) {
            request.headers(headers);
        }
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    }

    @Override
    public void close() {
        context.close();
    }
}
