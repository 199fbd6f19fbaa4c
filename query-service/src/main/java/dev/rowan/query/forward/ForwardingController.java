package dev.rowan.query.forward;

import dev.rowan.contracts.Trace;
import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.compaction.CompactionConfigs;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.MetadataReplicas;
import dev.rowan.service.ServiceClients;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import dev.rowan.service.security.ServiceAccess;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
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
import java.util.Objects;
import java.util.Optional;
import org.springframework.context.annotation.Profile;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Passes the task, push, sampler, upload and coordinator paths on to the services that own them. */
@RestController
@Profile(Services.CLUSTER)
class ForwardingController {
    private static final String PUSH = "/v1/post";
    private static final List<String> PUSH_HEADERS = List.of("Content-Type", "Content-Encoding", "Idempotency-Key");

    private final LiveNodes nodes;
    private final ServiceClients clients;
    private final ServiceAccess access;
    private final Duration timeout;

    ForwardingController(LiveNodes nodes, ServiceClients clients, ServiceAccess access, Settings settings) {
        this.access = access;
        this.timeout = MetadataReplicas.waitOf(settings).plusMinutes(1);
        this.nodes = nodes;
        this.clients = clients;
    }

    @RequestMapping({
        "/druid/indexer/**", PUSH + "/**", CompactionConfigs.CONFIG_PATH + "/**", CompactionConfigs.STATUS_PATH + "/**",
        "/druid/indexer/v1/datasources/*/shutdownAllTasks"
    })
    void toIngestion(HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        forward(Role.INGESTION, request, response);
    }

    @RequestMapping({SamplerSpec.PATH, InputSourceSpec.Upload.PATH + "/**"})
    void toSegments(HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        forward(Role.SEGMENT, request, response);
    }

    @RequestMapping({"/druid/coordinator/**", "/druid/indexer/v1/datasources/**", "/rowan/v1/tables/*/undo"})
    void toMetadata(HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        forward(Role.METADATA, request, response);
    }

    private void forward(Role owner, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        HttpRequest.Builder copy = copy(request).header(Trace.HEADER, Trace.current().header());
        access.headersFor(Caller.current()).forEach(copy::header);
        boolean onlyReads = request.getMethod().equals("GET");
        if (nodes.withRole(owner).isEmpty()) {
            nodes.refresh();
        }
        List<Node> replicas = new ArrayList<>(nodes.withRole(owner));
        Collections.shuffle(replicas);
        for (Node replica : replicas) {
            HttpResponse<byte[]> reply;
            try {
                reply = clients.http()
                        .send(copy.uri(target(request, replica)).build(), HttpResponse.BodyHandlers.ofByteArray());
            } catch (ConnectException | HttpConnectTimeoutException _) {
                continue;
            } catch (IOException e) {
                // A change that has left may not go to the next replica: a task must not be submitted twice.
                if (onlyReads) {
                    continue;
                }
                throw unavailable(owner, "did not answer: " + e);
            }
            if (reply.statusCode() == Category.UNAUTHORIZED.httpStatus()) {
                throw ServiceAccess.refusedBy(access.secure(replica.uri()));
            }
            response.setStatus(reply.statusCode());
            reply.headers().firstValue("Content-Type").ifPresent(response::setContentType);
            reply.headers().firstValue("Retry-After").ifPresent(wait -> response.setHeader("Retry-After", wait));
            response.setContentLength(reply.body().length);
            response.getOutputStream().write(reply.body());
            return;
        }
        throw unavailable(owner, "is not running");
    }

    private HttpRequest.Builder copy(HttpServletRequest request) throws IOException {
        InputStream body = request.getInputStream();
        if (request.getRequestURI().startsWith(PUSH)) {
            HttpRequest.Builder push = HttpRequest.newBuilder()
                    .method(request.getMethod(), HttpRequest.BodyPublishers.ofByteArray(body.readAllBytes()))
                    .timeout(timeout);
            PUSH_HEADERS.forEach(name -> Optional.ofNullable(request.getHeader(name))
                    .ifPresent(value -> push.header(name, value)));
            return push;
        }
        if (!request.getRequestURI().equals(InputSourceSpec.Upload.PATH)) {
            return HttpRequest.newBuilder()
                    .method(request.getMethod(), HttpRequest.BodyPublishers.ofByteArray(body.readAllBytes()))
                    .header("Content-Type", "application/json")
                    .timeout(timeout);
        }
        // An upload may be larger than memory, and takes as long as its sender does.
        HttpRequest.BodyPublisher stream = HttpRequest.BodyPublishers.ofInputStream(() -> body);
        long length = request.getContentLengthLong();
        return HttpRequest.newBuilder()
                .method(request.getMethod(), length > 0
                        ? HttpRequest.BodyPublishers.fromPublisher(stream, length) : stream)
                .header("Content-Type", Objects.toString(request.getContentType(), "application/octet-stream"));
    }

    private URI target(HttpServletRequest request, Node to) {
        String query = request.getQueryString();
        String target = request.getRequestURI() + (query == null ? "" : "?" + query);
        try {
            return new URI(access.secure(to.uri()) + target);
        } catch (URISyntaxException e) {
            throw RowanException.invalid("Invalid URL [%s]: %s", target, e.getReason());
        }
    }

    private static RowanException unavailable(Role owner, String problem) {
        return new RowanException(
                Category.SERVICE_UNAVAILABLE, "The " + owner.name().toLowerCase(Locale.ROOT) + " service " + problem);
    }
}
