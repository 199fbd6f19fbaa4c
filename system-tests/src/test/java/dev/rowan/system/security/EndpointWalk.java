package dev.rowan.system.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Grants;
import dev.rowan.service.security.Credentials;
import dev.rowan.service.security.EndpointRules;
import dev.rowan.service.security.Rule;
import dev.rowan.service.security.ServiceAccess;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;

/** Asks each endpoint of each service about what is secret, with no credentials and with too few rights. */
record EndpointWalk(SecuredRowan rowan, String secretTask, String secretSupervisor) {
    private static final Set<Rule> FOR_READERS = Set.of(Rule.USER, Rule.READ_TABLE, Rule.READ_LOOKUP, Rule.READ_ALL);

    /** Returns the endpoints. */
    List<String> run() {
        EndpointRules rules = new EndpointRules();
        List<String> walked = new ArrayList<>();
        assertSoftly(softly -> {
            for (SecuredRowan.Service service : rowan.services()) {
                for (RequestMappingInfo mapping : service.mappings().getHandlerMethods().keySet()) {
                    List<String> methods = mapping.getMethodsCondition().getMethods().stream().map(Enum::name).toList();
                    for (String pattern : mapping.getPatternValues()) {
                        for (String method : methods.isEmpty() ? List.of("POST") : methods) {
                            walked.add(method + " " + pattern);
                            softly.check(() -> walk(service.address(), method, pattern, rules.find(method, pattern)));
                        }
                    }
                }
            }
        });
        return walked;
    }

    private void walk(URI service, String method, String pattern, Optional<Rule> found) {
        String endpoint = method + " " + pattern;
        assertThat(found).as("the rule of %s in endpoint-rules.txt", endpoint).isPresent();
        Rule rule = found.orElseThrow();
        String id = pattern.contains("/supervisor/") ? secretSupervisor : secretTask;
        String path = pattern.replace("{id}", id).replaceAll("\\{\\w+:swagger[^}]*}", "swagger-ui.css")
                .replaceAll("\\{state[^}]*}", "complete").replaceAll("\\{interval}", "1970_1971")
                .replaceAll("\\{[^}]*}|\\*+", "secret");

        int anonymous = rowan.send(service, method, path, "{}", Map.of()).statusCode();
        if (pattern.contains("avatica")) {
            // Its credentials may be in the body, which this is not. JdbcRights sends real calls.
            assertThat(anonymous).as(endpoint).isEqualTo(500);
            return;
        }
        if (rule == Rule.OPEN) {
            assertThat(endpoint).matches("GET /(|assets/.*|swagger-ui.*|v3/api-docs|(status|actuator)/health.*)");
            assertThat(anonymous).as(endpoint).isNotIn(401, 403);
            return;
        }
        assertThat(anonymous).as("%s without credentials", endpoint).isEqualTo(401);
        if (rule == Rule.SERVICE) {
            checkInternal(service, method, path);
        } else if (!pattern.endsWith("**") && !pattern.contains("/*/")) {
            // What the others pass on is walked from the mappings of the service behind.
            checkUsers(method, path, rule, pattern.matches(".*/(task|supervisor)/\\{id}.*"));
        }
    }

    private void checkInternal(URI service, String method, String path) {
        assertThat(rowan.send("admin", method, path, "{}").statusCode()).as("%s at the front", path).isEqualTo(404);
        Map<String, String> passedOn = new ServiceAccess(Map.of(Credentials.SERVICE_TOKEN, SecuredRowan.TOKEN))
                .headersFor(new Caller("user:admin", "admin", Grants.ALL));
        assertThat(rowan.send(service, method, path, "{}", passedOn).statusCode()).as(path).isEqualTo(403);
    }

    /** @param namesOne whether the path has the id of a task or a supervisor, and so does not tell the table */
    private void checkUsers(String method, String path, Rule rule, boolean namesOne) {
        if (!FOR_READERS.contains(rule)) {
            assertThat(rowan.send("auditor", method, path, "{}").statusCode()).as("%s by auditor", path).isEqualTo(403);
        }
        for (String user : rule != Rule.WRITE_SOME || namesOne ? List.of("nobody", "loader") : List.of("nobody")) {
            String request = method + " " + path + " by " + user;
            HttpResponse<String> reply = rowan.send(user, method, path, "{}");
            if (namesOne && (rule == Rule.USER || user.equals("loader"))) {
                assertThat(reply.statusCode()).as(request).isEqualTo(404);
            } else if (rule != Rule.USER) {
                assertThat(reply.statusCode()).as(request).isEqualTo(403);
            } else if (!path.contains("secret")) {
                assertThat(reply.statusCode()).as(request).isIn(200, 400);
                assertThat(reply.body()).as(request).doesNotContain("secret");
            }
            if (path.contains("secret")) {
                HttpResponse<String> missing = rowan.send(user, method, path.replace("secret", "unmade"), "{}");
                assertThat(missing.body().replace("unmade", "secret")).as(request).isEqualTo(reply.body());
                assertThat(missing.statusCode()).as(request).isEqualTo(reply.statusCode());
            }
        }
    }
}
