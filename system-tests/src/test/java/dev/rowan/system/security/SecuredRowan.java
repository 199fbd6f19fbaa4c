package dev.rowan.system.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.node.Role;
import dev.rowan.ingestion.IngestionApplication;
import dev.rowan.metadata.MetadataApplication;
import dev.rowan.metadata.database.LocalPostgres;
import dev.rowan.query.QueryApplication;
import dev.rowan.segments.SegmentApplication;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Home;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import dev.rowan.service.security.Credentials;
import dev.rowan.service.security.ServiceAccess;
import dev.rowan.service.security.Tls;
import dev.rowan.standalone.EmbeddedKafka;
import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.Started;
import dev.rowan.system.testing.Programs;
import dev.rowan.system.testing.Rowans;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Rowan with credentials set, in this process, so that a test can ask each service for its mappings. */
final class SecuredRowan implements AutoCloseable {
    static final String PASSWORD = "pässword: 1";
    static final String TOKEN = "a-token-for-the-services";

    private static final Map<Role, Class<?>> APPLICATIONS = Map.of(
            Role.METADATA, MetadataApplication.class, Role.INGESTION, IngestionApplication.class,
            Role.SEGMENT, SegmentApplication.class, Role.QUERY, QueryApplication.class);
    private static final String USERS = """
            roles:
              analyst: {read: [shops], lookups: [colours]}
            users:
              nobody: {password: "HASH"}
              reader: {password: "HASH", roles: [analyst]}
              plain: {password: "PLAIN", roles: [analyst]}
              viewer: {password: "HASH", read: [secret_totals]}
              auditor: {password: "HASH", read: ["*"]}
              writer: {password: "HASH", roles: [analyst], write: ["own*"]}
              loader: {password: "HASH", admin: ["own*"], external: true}
            """.replace("HASH", new BCryptPasswordEncoder(4).encode(PASSWORD))
            .replace("PLAIN", new BCryptPasswordEncoder(4).encode("plain"));

    private final Path folder;
    private final Map<String, String> variables = new HashMap<>();
    private final Started started = new Started();
    private final List<Service> services = new ArrayList<>();
    private HttpClient http;

    record Service(URI address, ConfigurableApplicationContext context) {
        RequestMappingHandlerMapping mappings() {
            return context.getBean(RequestMappingHandlerMapping.class);
        }
    }

    SecuredRowan(Path folder) {
        this.folder = folder;
    }

    /** A cluster speaks TLS, and only its front door knows the users. */
    void start(boolean cluster, Issuer issuer) throws IOException {
        EmbeddedKafka kafka = new EmbeddedKafka(folder.resolve("kafka"));
        started.add(kafka);
        kafka.start();
        variables.putAll(Map.of(Settings.KAFKA, kafka.address(), Settings.PRACTICE, "false",
                Settings.INPUT_ROOTS, Rowans.input(folder).toString(), Credentials.SERVICE_TOKEN, TOKEN,
                Settings.DEEP_STORAGE, folder.resolve("segments").toString()));
        if (cluster) {
            LocalPostgres postgres = LocalPostgres.start(folder);
            started.add(postgres);
            variables.putAll(postgres.variables());
            variables.putAll(certificate(folder.resolve("tls")));
            variables.put(Settings.METADATA_URL, launch(Set.of(Role.METADATA)).toString());
            launch(Set.of(Role.INGESTION));
            launch(Set.of(Role.SEGMENT));
        }
        variables.putAll(Map.of(Credentials.ADMIN_PASSWORD, PASSWORD,
                Credentials.USERS_FILE, Files.writeString(folder.resolve("users"), USERS).toString(),
                Credentials.OIDC_ISSUER, issuer.url(), Credentials.OIDC_AUDIENCE, Issuer.AUDIENCE));
        launch(cluster ? Set.of(Role.QUERY) : EnumSet.allOf(Role.class));
        HttpClient.Builder builder = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY);
        new ServiceAccess(variables).tls().ifPresent(builder::sslContext);
        http = builder.version(HttpClient.Version.HTTP_1_1).build();
        started.add(http);
    }

    /** The settings of a new certificate, which names no address of this machine, and of its own authority. */
    static Map<String, String> certificate(Path folder) throws IOException {
        String at = Files.createDirectories(folder) + "/";
        List<String> make = List.of(
                "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes");
        for (List<String> rest : List.of(
                List.of("-subj", "/CN=authority", "-keyout", at + "ca.key", "-out", at + "ca.crt"),
                List.of("-subj", "/CN=rowan.test", "-keyout", at + "tls.key", "-out", at + "tls.crt",
                        "-CA", at + "ca.crt", "-CAkey", at + "ca.key"))) {
            Programs.run(Stream.concat(make.stream(), rest.stream()).toList()).orFail();
        }
        return Map.of(Tls.CERTIFICATE, at + "tls.crt", Tls.KEY, at + "tls.key", Tls.CA, at + "ca.crt");
    }

    private URI launch(Set<Role> roles) {
        int port = FreePorts.find(1).getFirst();
        Settings settings = Settings.of(roles, variables)
                .with(Settings.HOME, folder.resolve("home-" + port).toString())
                .with(Settings.PORT, String.valueOf(port));
        ConfigurableApplicationContext context = Services.start(
                settings, Home.lock(settings.home()), roles.stream().map(APPLICATIONS::get).toArray(Class<?>[]::new));
        started.add(context);
        services.add(new Service(RowanClient.asService(port, variables).address(), context));
        return services.getLast().address();
    }

    /** A second front door of the cluster. */
    URI addQueryNode() {
        launch(Set.of(Role.QUERY));
        return services.removeLast().address();
    }

    List<Service> services() {
        return services;
    }

    URI frontDoor() {
        return services.getLast().address();
    }

    RowanClient as(String user) {
        return RowanClient.asService(frontDoor().getPort(), variables).as(user, PASSWORD);
    }

    static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    HttpResponse<String> send(URI service, String method, String path, String body, Map<String, String> headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(service + path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    }

    /** At the front door. */
    HttpResponse<String> send(String user, String method, String path, String body) {
        return send(frontDoor(), method, path, body, Map.of("Authorization", basic(user, PASSWORD)));
    }

    @Override
    public void close() {
        started.close();
    }
}
