package dev.rowan.query.console;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.rowan.contracts.node.Node;
import dev.rowan.service.ErrorReply;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.ProcessStatus;
import dev.rowan.service.ServiceClients;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.service.annotation.GetExchange;

/** The health and load of every live process, for a browser that can reach only the front door. */
@RestController
final class ServicesController {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final LiveNodes nodes;
    private final ServiceClients clients;

    ServicesController(LiveNodes nodes, ServiceClients clients) {
        this.nodes = nodes;
        this.clients = clients;
    }

    interface StatusApi {
        @GetExchange("/status")
        ProcessStatus status();
    }

    /** It has a status if the process answered, and else an error. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Service(
            String address,
            List<String> roles,
            long startedAt,
            @Nullable ProcessStatus status,
            @Nullable String error) {}

    @GetMapping("/rowan/v1/services")
    List<Service> services() {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<Service>> answers = nodes.all().stream()
                    .sorted(Comparator.comparing(Node::hostAndPort))
                    .map(node -> CompletableFuture.supplyAsync(() -> ask(node), threads))
                    .toList();
            return answers.stream().map(CompletableFuture::join).toList();
        }
    }

    private Service ask(Node node) {
        List<String> roles = node.roles().stream().sorted().map(role -> role.name().toLowerCase(Locale.ROOT)).toList();
        try {
            ProcessStatus status = node.id().equals(nodes.self().id())
                    ? ProcessStatus.measure()
                    : clients.create(StatusApi.class, node.uri(), PATIENCE).status();
            return new Service(node.hostAndPort(), roles, node.startedAt(), status, null);
        } catch (RuntimeException e) {
            return new Service(node.hostAndPort(), roles, node.startedAt(), null, ErrorReply.of(e).errorMessage());
        }
    }
}
