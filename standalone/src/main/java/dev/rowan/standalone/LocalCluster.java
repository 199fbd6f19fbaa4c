package dev.rowan.standalone;

import dev.rowan.contracts.node.Role;
import dev.rowan.metadata.database.LocalPostgres;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Home;
import dev.rowan.service.Settings;
import dev.rowan.service.monitor.ManagementPort;
import dev.rowan.service.security.Credentials;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A whole cluster on this machine: PostgreSQL, Kafka, and each service in a process of its own. */
public final class LocalCluster implements AutoCloseable {
    private final Settings settings;
    private final Started started = new Started();
    private final List<RowanProcess> segmentNodes = new ArrayList<>();

    /** The query service gets the settings' port, and every service a folder in their home. */
    public LocalCluster(Settings settings) {
        this.settings = Credentials.withServiceToken(settings);
    }

    /** Returns once every service is ready. If it throws, {@link #close} still has to stop those that started. */
    public void start(int segmentNodeCount) throws IOException {
        started.add(Home.lock(settings.home()));
        EmbeddedKafka kafka = new EmbeddedKafka(settings);
        started.add(kafka);
        kafka.start();
        LocalPostgres postgres = LocalPostgres.start(settings.home());
        started.add(postgres);

        Iterator<Integer> ports = FreePorts.find(2 + segmentNodeCount).iterator();
        int metadataPort = ports.next();
        Map<String, String> variables = new HashMap<>(settings.variables());
        variables.put(Settings.KAFKA, kafka.address());
        variables.put(Settings.METADATA_URL, RowanClient.asService(metadataPort, variables).address().toString());
        variables.put(Settings.DEEP_STORAGE, settings.deepStorage());
        variables.put(Settings.INPUT_ROOTS, settings.inputRootsText());
        variables.remove(ManagementPort.SETTING);
        Map<String, String> withDatabase = new HashMap<>(variables);
        withDatabase.putAll(postgres.variables());

        List<RowanProcess> services = new ArrayList<>();
        services.add(launch(Role.METADATA, "metadata", metadataPort, withDatabase));
        services.add(launch(Role.INGESTION, "ingestion", ports.next(), variables));
        for (int node = 1; node <= segmentNodeCount; node++) {
            segmentNodes.add(launch(Role.SEGMENT, "segment-" + node, ports.next(), variables));
        }
        services.addAll(segmentNodes);
        for (RowanProcess service : services) {
            service.awaitReady();
        }
        // Last, so that a client which sees the front door healthy finds everything behind it ready.
        settings.text(ManagementPort.SETTING).ifPresent(port -> variables.put(ManagementPort.SETTING, port));
        services.add(launch(Role.QUERY, "query", settings.port(), variables).awaitReady());
        List<String> targets = services.stream().map(RowanProcess::managementAddress).toList();
        JsonMapper.shared().writeValue(
                settings.home().resolve("prometheus-targets.json"), List.of(Map.of("targets", targets)));
    }

    private RowanProcess launch(Role role, String name, int port, Map<String, String> variables) throws IOException {
        RowanProcess process =
                RowanProcess.start(settings.home().resolve(name), port, variables, "service", role.name());
        started.add(process);
        return process;
    }

    public RowanClient client() {
        return RowanClient.asService(settings.port(), settings.variables());
    }

    public List<RowanProcess> segmentNodes() {
        return List.copyOf(segmentNodes);
    }

    /** Stops everything, the last to start first. The data stays. */
    @Override
    public void close() {
        started.close();
    }
}
