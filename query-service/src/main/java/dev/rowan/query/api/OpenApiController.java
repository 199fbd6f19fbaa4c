package dev.rowan.query.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Properties;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Serves the OpenAPI document, and Swagger UI for it. The document is written by hand, because specs and queries are
 * read from JSON trees, which have no classes to derive it from. A test holds it to the mappings.
 */
@RestController
final class OpenApiController {
    private static final String WEBJAR = "META-INF/maven/org.webjars/swagger-ui/pom.properties";
    private static final String POLICY =
            "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

    @GetMapping("/v3/api-docs")
    JsonNode document() throws IOException {
        return YAMLMapper.shared().readTree(new ClassPathResource("openapi.yaml").getContentAsByteArray());
    }

    @GetMapping({"/swagger-ui", "/swagger-ui.html", "/swagger-ui/index.html"})
    ResponseEntity<Resource> page() {
        return file("swagger-ui/index.html");
    }

    @GetMapping("/swagger-ui/start.js")
    ResponseEntity<Resource> start() {
        return file("swagger-ui/start.js");
    }

    @GetMapping("/swagger-ui/{name:swagger-ui\\.css|swagger-ui-bundle\\.js}")
    ResponseEntity<Resource> library(@PathVariable String name) throws IOException {
        Properties webjar = PropertiesLoaderUtils.loadProperties(new ClassPathResource(WEBJAR));
        return file("META-INF/resources/webjars/swagger-ui/" + webjar.getProperty("version") + "/" + name);
    }

    private static ResponseEntity<Resource> file(String path) {
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaTypeFactory.getMediaType(path).orElseThrow(), UTF_8))
                .header("Content-Security-Policy", POLICY)
                .body(new ClassPathResource(path));
    }
}
