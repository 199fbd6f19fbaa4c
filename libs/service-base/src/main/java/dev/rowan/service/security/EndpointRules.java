package dev.rowan.service.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Applies {@code endpoint-rules.txt} to the mapping that Spring chose. One that has no rule is closed to all. */
public final class EndpointRules implements HandlerInterceptor {
    private static final String ANY_METHOD = "*";

    private final Map<String, Rule> rules = new HashMap<>();

    public EndpointRules() {
        Rule rule = Rule.SERVICE;
        for (String line : lines()) {
            if (line.startsWith("[")) {
                rule = Rule.valueOf(line.substring(1, line.length() - 1));
            } else {
                String[] parts = line.split(" +", 2);
                for (String method : parts[0].split(",", -1)) {
                    if (rules.put(method + " " + parts[1], rule) != null) {
                        throw new IllegalStateException("There are two rules for " + line);
                    }
                }
            }
        }
    }

    private static List<String> lines() {
        try {
            return new ClassPathResource("endpoint-rules.txt").getContentAsString(UTF_8).lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @param pattern as the handler's mapping spells it */
    public Optional<Rule> find(String method, String pattern) {
        if (pattern.startsWith(InternalPaths.ROOT)) {
            return Optional.of(Rule.SERVICE);
        }
        return Optional.ofNullable(rules.get((method.equals("HEAD") ? "GET" : method) + " " + pattern))
                .or(() -> Optional.ofNullable(rules.get(ANY_METHOD + " " + pattern)));
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        String pattern = String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
        Object variables = request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
        find(request.getMethod(), pattern)
                .orElseThrow(() -> new RowanException(RowanException.Category.FORBIDDEN,
                        "No rule allows " + request.getMethod() + " " + request.getRequestURI()))
                .check(Caller.current(), variables instanceof Map<?, ?> named ? named : Map.of());
        return true;
    }
}
