package dev.rowan.query.jdbc;

import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import dev.rowan.query.sql.Statements;
import dev.rowan.service.ErrorReply;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.ServiceClients;
import dev.rowan.service.monitor.RequestMeters;
import dev.rowan.service.security.Gate;
import dev.rowan.service.security.ServiceAccess;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.calcite.avatica.remote.Service;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Druid's two JDBC endpoints. The Avatica driver reads only the statuses 200 and 500, so each error is a 500. */
@RestController
final class JdbcController {
    private static final Logger LOG = LoggerFactory.getLogger(JdbcController.class);
    private static final int MAX_ANONYMOUS_BYTES = 2 << 20;

    private final SingletonSupplier<Wire> json = SingletonSupplier.of(JsonWire::new);
    private final SingletonSupplier<Wire> protobuf = SingletonSupplier.of(ProtobufWire::new);
    private final JdbcCalls calls;
    private final Peers peers;

    JdbcController(Statements statements, @Nullable Gate gate, LiveNodes nodes, ServiceClients clients,
            ServiceAccess access) {
        this.calls = new JdbcCalls(statements, new Connections(gate));
        this.peers = new Peers(nodes, clients, access);
    }

    @PostMapping("/druid/v2/sql/avatica")
    void json(HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        answer(json.obtain(), request, response);
    }

    @PostMapping("/druid/v2/sql/avatica-protobuf")
    void protobuf(HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        answer(protobuf.obtain(), request, response);
    }

    private void answer(Wire wire, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        byte[] body = bodyOf(request);
        boolean executes = false;
        RowanException.Category failure = null;
        Wire.Reply reply;
        try {
            Service.Request call = wire.read(body);
            executes = call instanceof Service.ExecuteRequest || call instanceof Service.PrepareAndExecuteRequest;
            try {
                reply = new Wire.Reply(HttpServletResponse.SC_OK, calls.answer(call, wire));
            } catch (Connections.Unknown e) {
                executes = false;
                reply = peers.pass(e.id(), request, body).orElseGet(() -> JdbcErrors.unknownConnection(wire));
            }
        } catch (Connections.NeedsCredentials _) {
            // A driver that is set to HTTP authentication waits to be challenged.
            throw new RowanException(RowanException.Category.UNAUTHORIZED, "This request needs credentials");
        } catch (RuntimeException e) {
            ErrorReply error = ErrorReply.of(e);
            failure = error.category();
            if (failure == RowanException.Category.RUNTIME_FAILURE) {
                LOG.error("A JDBC call failed", e);
            }
            reply = JdbcErrors.of(error, wire);
        }
        RequestMeters.describe(request, executes, failure);
        response.setStatus(reply.status());
        response.setContentType(wire.contentType());
        response.setContentLength(reply.body().length);
        response.getOutputStream().write(reply.body());
    }

    /** Anyone can send a body without a header, and it is parsed before its sender is known. */
    private static byte[] bodyOf(HttpServletRequest request) throws IOException {
        if (!Caller.current().equals(Caller.ANONYMOUS)) {
            return request.getInputStream().readAllBytes();
        }
        byte[] body = request.getInputStream().readNBytes(MAX_ANONYMOUS_BYTES + 1);
        if (body.length > MAX_ANONYMOUS_BYTES) {
            throw new RowanException(RowanException.Category.UNAUTHORIZED,
                    "A call of more than " + (MAX_ANONYMOUS_BYTES >> 20) + " MiB needs authentication=BASIC");
        }
        return body;
    }
}
