package dev.rowan.query.forward;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.ServiceClients;
import dev.rowan.service.Services;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.springframework.context.annotation.Profile;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Passes the task and coordinator paths on to the services that own them. */
@RestController
@Profile(Services.CLUSTER)
class ForwardingController {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final LiveNodes nodes;
    private final ServiceClients clients;

    ForwardingController(LiveNodes nodes, ServiceClients clients) {
        this.nodes = nodes;
        this.clients = clients;
    }

    @RequestMapping("/druid/indexer/**")
    void toIngestion(HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        forward(Role.INGESTION, request, response);
    }

    @RequestMapping("/druid/coordinator/**")
    void toMetadata(HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        forward(Role.METADATA, request, response);
    }

    private void forward(Role owner, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        byte[] body = request.getInputStream().readAllBytes();
        if (nodes.withRole(owner).isEmpty()) {
            nodes.refresh();
        }
        List<Node> replicas = new ArrayList<>(nodes.withRole(owner));
        Collections.shuffle(replicas);
        for (Node replica : replicas) {
            HttpResponse<byte[]> reply;
            try {
                reply = clients.http().send(copy(request, body, replica), HttpResponse.BodyHandlers.ofByteArray());
            } catch (ConnectException | HttpConnectTimeoutException _) {
                // Only a request that never left may go to the next replica: a task must not be submitted twice.
                continue;
            } catch (IOException e) {
                throw unavailable(owner, "did not answer: " + e);
            }
            response.setStatus(reply.statusCode());
            reply.headers().firstValue("Content-Type").ifPresent(response::setContentType);
            response.setContentLength(reply.body().length);
            response.getOutputStream().write(reply.body());
            return;
        }
        throw unavailable(owner, "is not running");
    }

    private static HttpRequest copy(HttpServletRequest request, byte[] body, Node to) {
        String query = request.getQueryString();
        String target = request.getRequestURI() + (query == null ? "" : "?" + query);
        try {
            return HttpRequest.newBuilder(new URI(to.uri() + target))
                    .method(request.getMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
                    .header("Content-Type", "application/json")
                    .timeout(TIMEOUT)
                    .build();
        } catch (URISyntaxException e) {
            throw RowanException.invalid("Invalid URL [%s]: %s", target, e.getReason());
        }
    }

    private static RowanException unavailable(Role owner, String problem) {
        return new RowanException(
                Category.SERVICE_UNAVAILABLE, "The " + owner.name().toLowerCase(Locale.ROOT) + " service " + problem);
    }
}
