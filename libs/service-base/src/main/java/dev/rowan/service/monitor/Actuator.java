package dev.rowan.service.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.service.Readiness;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The metrics and the probes, at the paths that Spring Boot has made customary. */
@RestController
public final class Actuator {
    public static final String ROOT = "/actuator";

    private final Meters meters;
    private final Readiness readiness;

    Actuator(Meters meters, Readiness readiness) {
        this.meters = meters;
        this.readiness = readiness;
    }

    @GetMapping({ROOT + "/prometheus", ROOT + "/health", ROOT + "/health/liveness", ROOT + "/health/readiness"})
    void serve(HttpServletRequest request, HttpServletResponse response) throws IOException {
        switch (request.getRequestURI()) {
            case ROOT + "/prometheus" -> send(response, "text/plain; version=0.0.4; charset=utf-8", meters.scrape());
            case ROOT + "/health/liveness" -> sendHealth(response, true);
            case ROOT + "/health", ROOT + "/health/readiness" -> sendHealth(response, readiness.isReady());
            default -> response.setStatus(Category.NOT_FOUND.httpStatus());
        }
    }

    private static void sendHealth(HttpServletResponse response, boolean up) throws IOException {
        if (!up) {
            response.setStatus(Category.SERVICE_UNAVAILABLE.httpStatus());
        }
        send(response, MediaType.APPLICATION_JSON_VALUE, "{\"status\":\"" + (up ? "UP" : "OUT_OF_SERVICE") + "\"}");
    }

    private static void send(HttpServletResponse response, String contentType, String body) throws IOException {
        response.setContentType(contentType);
        response.getOutputStream().write(body.getBytes(UTF_8));
    }
}
