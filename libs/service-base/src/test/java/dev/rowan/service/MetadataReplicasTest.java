package dev.rowan.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.service.security.ServiceAccess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;
import tools.jackson.databind.json.JsonMapper;

@Timeout(120)
class MetadataReplicasTest {
    private final List<HttpServer> servers = new CopyOnWriteArrayList<>();
    private final AtomicInteger calls = new AtomicInteger();

    interface Contract {
        @GetExchange("/read")
        int read();

        @PostExchange("/change")
        int change();

        @Idempotent
        @PostExchange("/set")
        int set();
    }

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void anyCallPassesOverAReplicaThatIsGone() {
        List<Integer> ports = FreePorts.find(2);
        MetadataReplicas replicas = replicas(Role.QUERY, ports.getFirst());
        serve(ports.getLast(), true);

        replicas.learn(List.of(node(ports.getLast())));

        assertThat(replicas.create(Contract.class).change()).isEqualTo(1);
    }

    @Test
    void aLostReplyIsAskedForAgainOnlyIfThatIsHarmless() {
        List<Integer> ports = FreePorts.find(2);
        MetadataReplicas replicas = replicas(Role.QUERY, ports.getFirst());
        serve(ports.getFirst(), false);
        serve(ports.getLast(), true);
        replicas.learn(List.of(node(ports.getLast())));
        Contract catalog = replicas.create(Contract.class);

        assertThatThrownBy(catalog::change).hasMessageContaining("may or may not have been made");
        assertThat(calls).hasValue(1);
        assertThat(catalog.set()).isEqualTo(3);
        assertThat(catalog.set()).as("the replica that answered is asked first").isEqualTo(4);
    }

    @Test
    void whileTheCatalogIsDownAQueryFailsAndAWriteWaits() {
        int port = FreePorts.find(1).getFirst();
        Contract catalog = replicas(Role.QUERY, port).create(Contract.class);
        AtomicInteger pauses = new AtomicInteger();

        assertThatThrownBy(catalog::read).hasMessageStartingWith("The catalog is down");
        int answer = Patience.during(() -> {
            if (pauses.incrementAndGet() == 2) {
                serve(port, true);
            }
        }, catalog::read);

        assertThat(answer).isEqualTo(1);
    }

    @Test
    void waitingHasALimit() {
        Settings settings = settings(Role.INGESTION, FreePorts.find(1).getFirst());
        MetadataReplicas replicas = new MetadataReplicas(
                clients(), settings.with(MetadataReplicas.WAIT_SECONDS, "1"));

        assertThatThrownBy(replicas.create(Contract.class)::change).hasMessageStartingWith("The catalog is down");
    }

    private static MetadataReplicas replicas(Role caller, int port) {
        return new MetadataReplicas(clients(), settings(caller, port));
    }

    private static Settings settings(Role caller, int port) {
        return Settings.of(Set.of(caller), Map.of(Settings.METADATA_URL, "http://127.0.0.1:" + port));
    }

    private static Node node(int port) {
        return new Node("node-" + port, Set.of(Role.METADATA), "127.0.0.1", port, 0);
    }

    /** It answers with the number of calls so far, or hangs up. */
    private void serve(int port, boolean answers) {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
            server.createContext("/", exchange -> {
                byte[] count = String.valueOf(calls.incrementAndGet()).getBytes(UTF_8);
                if (answers) {
                    exchange.getResponseHeaders().add("Content-Type", "application/json");
                    exchange.sendResponseHeaders(200, count.length);
                    exchange.getResponseBody().write(count);
                }
                exchange.close();
            });
            server.start();
            servers.add(server);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ServiceClients clients() {
        return new ServiceClients(JsonMapper.shared(), new ServiceAccess(Map.of()));
    }
}
