package dev.rowan.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.InternalPaths;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.Endpoint;
import dev.rowan.system.testing.Programs;
import dev.rowan.system.testing.Rowans;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The OpenAPI document, against the endpoints and through a client that is generated from it. */
@Timeout(900)
class OpenApiTest {
    /** The build copies it here. */
    private static final Path GENERATOR = Path.of("target/tools/openapi-generator-cli.jar").toAbsolutePath();
    private static final String PAGES = "/(swagger-ui|assets/).*|/";
    private static RowanProcess rowan;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        rowan = Rowans.standalone(folder);
    }

    @AfterAll
    static void stop() {
        rowan.kill();
    }

    @Test
    void itDescribesEveryPublicEndpointAndNoOther() {
        List<Endpoint> mapped = Endpoint.mapped().stream()
                .filter(endpoint -> !endpoint.path().startsWith(InternalPaths.ROOT) && !endpoint.path().matches(PAGES))
                .toList();
        List<Endpoint> described = Endpoint.in(rowan.client().get("/v3/api-docs"));

        assertThat(mapped).filteredOn(endpoint -> !described.contains(endpoint)).as("not in openapi.yaml").isEmpty();
        assertThat(described).filteredOn(endpoint -> !mapped.contains(endpoint)).as("not served").isEmpty();
    }

    @Test
    void swaggerUiFindsEachOfItsFiles() {
        List<String> files = Pattern.compile("\"(/swagger-ui/.+?)\"")
                .matcher(rowan.client().text("/swagger-ui/index.html")).results().map(link -> link.group(1)).toList();

        assertThat(files).hasSize(3)
                .allSatisfy(file -> assertThat(rowan.client().text(file)).containsIgnoringCase("swagger"));
    }

    @Test
    void aGeneratedClientLoadsDataAndQueriesIt(@TempDir Path folder) throws IOException {
        Path document = Files.writeString(folder.resolve("api.json"), rowan.client().text("/v3/api-docs"));
        String sales = "time,city,units\n2025-01-01,Bern,5\n2025-01-02,Bern,7\n2025-01-02,Cork,9\n";
        java("-jar", GENERATOR.toString(), "generate", "-g", "java", "--library", "native", "-i", document.toString(),
                "-o", folder.toString(), "--global-property", "apis,models,supportingFiles,apiTests=false,"
                        + "apiDocs=false,modelTests=false,modelDocs=false",
                "-p", "useJackson3=true,useJakartaEe=true,openApiNullable=false,supportUrlQuery=false");
        Path program = Files.copy(
                Path.of("src/test/resources/api/LoadAndQuery.java"), folder.resolve("src/main/java/LoadAndQuery.java"));
        String libraries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> jar.matches(".*/(jackson|jakarta.annotation)[^/]*jar"))
                .collect(Collectors.joining(File.pathSeparator));

        String output = java("-cp", libraries, program.toString(), rowan.client().address().toString(), sales);

        assertThat(output).containsSubsequence("SUCCESS 3", "[{units=12}]", "event={city=Bern, units=7}", "400");
    }

    private static String java(String... arguments) {
        Stream<String> quick = Stream.of(Programs.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
        return Programs.run(Stream.concat(quick, Stream.of(arguments)).toList()).orFail();
    }
}
