package dev.rowan.query.jdbc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.contracts.Trace;
import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.ServiceClients;
import dev.rowan.service.security.ServiceAccess;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import org.springframework.web.servlet.HandlerMapping;

/** Passes a call on to the query node that holds its connection, so that a load balancer need not be sticky. */
final class Peers {
    private static final String PASSED_ON = "X-Rowan-Passed-On";
    private static final int REMEMBERED = 10_000;

    private final LiveNodes nodes;
    private final ServiceClients clients;
    private final ServiceAccess access;
    /** By the hash of a connection's id. A wrong guess costs only a call. */
    private final Cache<Integer, Node> holders =
            Caffeine.newBuilder().maximumSize(REMEMBERED).executor(Runnable::run).build();

    Peers(LiveNodes nodes, ServiceClients clients, ServiceAccess access) {
        this.nodes = nodes;
        this.clients = clients;
        this.access = access;
    }

    /** Empty if no node has the connection. */
    Optional<Wire.Reply> pass(String connection, HttpServletRequest request, byte[] body) throws InterruptedException {
        if (request.getHeader(PASSED_ON) != null) {
            return Optional.of(new Wire.Reply(HttpServletResponse.SC_NOT_FOUND, new byte[0]));
        }
        HttpRequest.Builder call = HttpRequest.newBuilder()
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .header(PASSED_ON, "true")
                .header(Trace.HEADER, Trace.current().header());
        access.headersFor(Caller.current()).forEach(call::header);
        String path = String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
        Node known = holders.getIfPresent(connection.hashCode());
        Optional<Wire.Reply> reply = known == null ? Optional.empty() : ask(known, call, path);
        if (reply.isPresent()) {
            return reply;
        }
        holders.invalidate(connection.hashCode());
        for (Node node : nodes.withRole(Role.QUERY)) {
            reply = node.equals(known) || node.id().equals(nodes.self().id()) ? reply : ask(node, call, path);
            if (reply.isPresent()) {
                holders.put(connection.hashCode(), node);
                break;
            }
        }
        return reply;
    }

    private Optional<Wire.Reply> ask(Node node, HttpRequest.Builder call, String path) throws InterruptedException {
        HttpResponse<byte[]> reply;
        try {
            reply = clients.http().send(
                    call.uri(access.secure(node.uri()).resolve(path)).build(), HttpResponse.BodyHandlers.ofByteArray());
        } catch (IOException _) {
            return Optional.empty();
        }
        return switch (reply.statusCode()) {
            case HttpServletResponse.SC_OK, HttpServletResponse.SC_INTERNAL_SERVER_ERROR ->
                    Optional.of(new Wire.Reply(reply.statusCode(), reply.body()));
            case HttpServletResponse.SC_UNAUTHORIZED -> throw new Connections.NeedsCredentials();
            default -> Optional.empty();
        };
    }
}
