package dev.rowan.service;

import dev.rowan.contracts.Trace;
import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.connection.ClientConnection;
import dev.rowan.service.monitor.RequestMeters;
import dev.rowan.service.security.Gate;
import dev.rowan.service.security.ServiceAccess;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.connector.ClientAbortException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import org.springframework.web.ErrorResponse;
import tools.jackson.databind.json.JsonMapper;

/** The one filter that every request passes: it traces, guards, authenticates, limits, times and reports. */
final class FrontFilter implements Filter {
    static final int MAX_REQUEST_BYTES = 64 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(FrontFilter.class);

    private final BrowserGuard guard;
    private final @Nullable Gate gate;
    private final JsonMapper json;
    private final Readiness readiness;
    private final RequestMeters meters;

    FrontFilter(Settings settings, @Nullable Gate gate, JsonMapper json, Readiness readiness, RequestMeters meters) {
        this.readiness = readiness;
        this.meters = meters;
        this.guard = new BrowserGuard(settings);
        this.gate = gate;
        this.json = json;
    }

    @Override
    public void doFilter(ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) servletRequest;
        HttpServletResponse response = (HttpServletResponse) servletResponse;
        long start = System.nanoTime();
        Trace trace = Trace.from(request.getHeader(Trace.HEADER));
        try (var _ = trace.enter()) {
            response.setHeader("X-Trace-Id", trace.id());
            if (readiness.isStopping()) {
                // The client's next request then finds another replica.
                response.setHeader("Connection", "close");
            }
            Exception failure = null;
            try {
                guard.check(request.getHeader("Host"), request.getHeader("Origin"));
                response.setHeader("X-Content-Type-Options", "nosniff");
                Caller caller = gate == null ? ServiceAccess.unchecked(request::getHeader) : gate.identify(request);
                try (var _ = caller.enter()) {
                    chain.doFilter(TidyRequest.of(request), response);
                }
            } catch (ClientAbortException e) {
                failure = e;
            } catch (IOException | ServletException | RuntimeException e) {
                failure = e;
                if (response.isCommitted()) {
                    // Tomcat now breaks the connection, so that half an answer cannot pass for a whole one.
                    throw e;
                }
                reply(e, request, response);
            } finally {
                note(request, response.getStatus(), failure, System.nanoTime() - start);
            }
        }
    }

    private void note(HttpServletRequest request, int status, @Nullable Exception thrown, long nanos) {
        RowanException.Category failure = ClientConnection.current()
                .flatMap(ClientConnection::brokenOffFor)
                .or(() -> Optional.ofNullable(thrown))
                .map(cause -> cause instanceof ClientAbortException
                        ? RowanException.Category.CANCELED
                        : ErrorReply.of(cause).category())
                .orElse(null);
        if (request.getHeader(WarmUp.PRACTICE_HEADER) == null) {
            meters.record(request, status, failure, nanos);
        }
        if (LOG.isDebugEnabled()) {
            LOG.debug("{} {} gave {} in {} ms", request.getMethod(), request.getRequestURI(), status,
                    TimeUnit.NANOSECONDS.toMillis(nanos));
        }
    }

    private void reply(Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        ErrorReply reply = ErrorReply.of(failure);
        if (reply.category() == RowanException.Category.RUNTIME_FAILURE) {
            LOG.error("{} {} failed", request.getMethod(), request.getRequestURI(), failure);
        }
        Map<String, String> kept = new HashMap<>();
        for (String name : response.getHeaderNames()) {
            if (name.startsWith("X-") || name.equals("Connection")) {
                kept.put(name, response.getHeader(name));
            }
        }
        response.reset();
        kept.forEach(response::setHeader);
        if (gate != null && reply.category() == RowanException.Category.UNAUTHORIZED) {
            gate.challenge(request, response);
        }
        if (reply.category() == RowanException.Category.SERVICE_UNAVAILABLE) {
            response.setHeader("Retry-After", "1");
        }
        response.setStatus(failure instanceof ErrorResponse refusal
                ? refusal.getStatusCode().value()
                : reply.category().httpStatus());
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(json.writeValueAsBytes(reply));
    }
}
