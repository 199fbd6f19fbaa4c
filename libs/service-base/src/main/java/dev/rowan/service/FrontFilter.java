package dev.rowan.service;

import dev.rowan.engine.error.RowanException;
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
import org.apache.catalina.connector.ClientAbortException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import org.springframework.web.ErrorResponse;
import tools.jackson.databind.json.JsonMapper;

/** The one filter that every request passes: it guards, tidies the path, limits the size and reports failures. */
final class FrontFilter implements Filter {
    static final int MAX_REQUEST_BYTES = 64 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(FrontFilter.class);

    private final BrowserGuard guard;
    private final JsonMapper json;

    FrontFilter(Settings settings, JsonMapper json) {
        this.guard = new BrowserGuard(settings);
        this.json = json;
    }

    @Override
    public void doFilter(ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) servletRequest;
        HttpServletResponse response = (HttpServletResponse) servletResponse;
        try {
            guard.check(request.getHeader("Host"), request.getHeader("Origin"));
            response.setHeader("X-Content-Type-Options", "nosniff");
            chain.doFilter(TidyRequest.of(request), response);
        } catch (ClientAbortException e) {
            LOG.debug("The client has gone", e);
        } catch (IOException | ServletException | RuntimeException e) {
            if (response.isCommitted()) {
                // Tomcat now breaks the connection, so that half an answer cannot pass for a whole one.
                throw e;
            }
            reply(e, request, response);
        }
    }

    private void reply(Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        ErrorReply reply = ErrorReply.of(failure);
        if (reply.category() == RowanException.Category.RUNTIME_FAILURE) {
            LOG.error("{} {} failed", request.getMethod(), request.getRequestURI(), failure);
        }
        Map<String, String> kept = new HashMap<>();
        for (String name : response.getHeaderNames()) {
            if (name.startsWith("X-")) {
                kept.put(name, response.getHeader(name));
            }
        }
        response.reset();
        kept.forEach(response::setHeader);
        response.setStatus(failure instanceof ErrorResponse refusal
                ? refusal.getStatusCode().value()
                : reply.category().httpStatus());
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(json.writeValueAsBytes(reply));
    }
}
