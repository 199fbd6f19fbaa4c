package dev.rowan.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.metadata.database.LocalPostgres;
import dev.rowan.standalone.EmbeddedKafka;
import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.Started;
import dev.rowan.system.testing.Balancer;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.SeaweedFs;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What the chart renders, run as processes: two replicas of each service, over PostgreSQL, Kafka and S3. */
final class RenderedCluster implements AutoCloseable {
    static final List<String> ROLES = List.of("metadata", "ingestion", "segment", "query");

    private final Path folder;
    /** Its own part of the loopback range, so that clusters can run side by side. */
    private final String network = "127." + ThreadLocalRandom.current().nextInt(1, 255) + "."
            + ThreadLocalRandom.current().nextInt(255) + ".";
    private final Started started = new Started();
    private final List<Pod> pods = new ArrayList<>();
    private final Map<String, Balancer> services = new HashMap<>();
    private final Map<String, String> secrets = new HashMap<>();
    private EmbeddedKafka kafka;
    private Balancer database;
    private InetSocketAddress postgres;

    RenderedCluster(Path folder) {
        this.folder = folder;
    }

    void start() throws IOException {
        List<JsonNode> objects = Helm.objects(
                Helm.run("template", "rowan", "helm", "--values=" + startStores()).orFail());
        Helm.find(objects, "Secret", "rowan").path("data").properties().forEach(entry -> secrets.put(
                "rowan/" + entry.getKey(), new String(Base64.getDecoder().decode(entry.getValue().asString()), UTF_8)));

        Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost\n" + network + "100 rowan-metadata\n");
        int metadataPort = Helm.find(objects, "Service", "rowan-metadata").at("/spec/ports/0/port").asInt();
        services.put("metadata", started.add(new Balancer(network + "100", metadataPort)));
        services.put("query", started.add(new Balancer("127.0.0.1", 0)));
        for (String role : ROLES) {
            JsonNode workload = Helm.find(objects, "Deployment|StatefulSet", "rowan-" + role);
            for (int replica = 0; replica < workload.at("/spec/replicas").asInt(); replica++) {
                Pod pod = new Pod(workload, network + (pods.size() + 1), folder.resolve(role + replica), secrets);
                pods.add(pod);
                started.add(pod::kill);
            }
        }
        start(pods);
    }

    /** Returns the values that lead to them. */
    private Path startStores() throws IOException {
        kafka = started.add(new EmbeddedKafka(folder.resolve("kafka")));
        kafka.start();
        Map<String, String> variables = started.add(LocalPostgres.start(folder)).variables();
        URI url = URI.create(variables.get("ROWAN_DATABASE_URL").substring("jdbc:".length()));
        postgres = new InetSocketAddress(url.getHost(), url.getPort());
        database = started.add(new Balancer("127.0.0.1", 0));
        restoreDatabase();
        SeaweedFs s3 = started.add(new SeaweedFs(folder.resolve("s3")));
        secrets.putAll(Map.of("database/password", variables.get("ROWAN_DATABASE_PASSWORD"),
                "s3/access-key-id", SeaweedFs.KEY_ID, "s3/secret-access-key", SeaweedFs.SECRET));
        // Eight small JVMs that start quickly, and find the metadata Service by its name.
        String small = "{heap: 384m, javaOptions: [-XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -Djdk.net.hosts.file=%s]}"
                .formatted(folder.resolve("hosts"));
        return Files.writeString(folder.resolve("values.yaml"), """
                database: {url: "jdbc:postgresql://127.0.0.1:%d/postgres", existingSecret: database}
                kafka: {servers: "%s"}
                s3: {uri: "s3://%s/deep", endpoint: "http://127.0.0.1:%d", existingSecret: s3}
                shutdown: {drainSeconds: 3}
                settings: {ROWAN_WARM_UP: false, ROWAN_LOG_LEVEL: debug, ROWAN_INPUT_ROOTS: "%s"}
                """.formatted(database.port(), kafka.address(), SeaweedFs.BUCKET, s3.port(), Rowans.input(folder))
                + ROLES.stream().map(role -> role + ": " + small + "\n").collect(Collectors.joining()));
    }

    List<Pod> pods() {
        return pods;
    }

    Pod pod(String role, int replica) {
        return pods.stream().filter(pod -> pod.role().equals(role)).toList().get(replica);
    }

    String kafka() {
        return kafka.address();
    }

    RowanClient client() {
        return new RowanClient(services.get("query").port()).as("admin", secrets.get("rowan/admin-password"));
    }

    /** Each gets traffic from its Service once it passes its readiness probe. */
    void start(List<Pod> some) throws IOException {
        for (Pod pod : some) {
            pod.start();
        }
        for (Pod pod : some) {
            pod.awaitReady();
            serviceOf(pod).ifPresent(service -> service.add(pod.port("main")));
        }
    }

    void kill(Pod pod) {
        leaveService(pod);
        pod.kill();
    }

    /** As a rolling update does it, to one replica of each service at a time. */
    void restart(List<Pod> some) throws IOException {
        some.forEach(Pod::terminate);
        some.forEach(this::leaveService);
        some.forEach(Pod::awaitExit);
        start(some);
    }

    private void leaveService(Pod pod) {
        serviceOf(pod).ifPresent(service -> service.remove(pod.port("main")));
    }

    private Optional<Balancer> serviceOf(Pod pod) {
        return Optional.ofNullable(services.get(pod.role()));
    }

    void cutOffDatabase() throws IOException {
        database.cut();
    }

    void restoreDatabase() {
        database.add(postgres);
    }

    @Override
    public void close() {
        started.close();
    }
}
