package dev.rowan.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.node.Role;
import dev.rowan.metadata.database.LocalPostgres;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Settings;
import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.Await;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** PostgreSQL, a broker and the services, each in processes of its own, which come back on the same ports. */
final class FragileCluster implements AutoCloseable {
    private final Path folder;
    private final List<Victim> victims = new ArrayList<>();
    private final Iterator<Integer> ports = stablePorts().iterator();
    private final int brokerPort = ports.next();
    private final int queryPort = ports.next();
    private LocalPostgres postgres;

    FragileCluster(Path folder) {
        this.folder = folder;
    }

    /** From below the range that outgoing connections use, or one of those could take a dead service's port. */
    private static List<Integer> stablePorts() {
        return ThreadLocalRandom.current().ints(20_000, 30_000).distinct().filter(FreePorts::isFree).limit(6)
                .boxed().toList();
    }

    void start() throws IOException {
        Victim.Starter broker =
                () -> RowanProcess.start(Broker.class, folder.resolve("broker"), brokerPort).handle();
        victims.add(new Victim("broker", broker.start(), broker));
        postgres = LocalPostgres.start(folder);
        victims.add(new Victim("PostgreSQL", postgres.handle(), () -> {
            postgres.restart();
            return postgres.handle();
        }));

        int metadataPort = ports.next();
        Map<String, String> variables = new HashMap<>(Map.of(
                Settings.KAFKA, broker(),
                Settings.METADATA_URL, new RowanClient(metadataPort).address().toString(),
                Settings.DEEP_STORAGE, folder.resolve("segments").toString(),
                Settings.PRACTICE, "false"));
        variables.putAll(postgres.variables());
        List<RowanProcess> services = List.of(
                launch("metadata", Role.METADATA, metadataPort, variables),
                launch("ingestion", Role.INGESTION, ports.next(), variables),
                launch("segment-1", Role.SEGMENT, ports.next(), variables),
                launch("segment-2", Role.SEGMENT, ports.next(), variables),
                launch("query", Role.QUERY, queryPort, variables));
        for (RowanProcess service : services) {
            service.awaitReady();
        }
    }

    private RowanProcess launch(String name, Role role, int port, Map<String, String> variables) throws IOException {
        Path home = folder.resolve(name);
        RowanProcess first = RowanProcess.start(home, port, variables, "service", role.name());
        victims.add(new Victim(name, first.handle(), () -> {
            RowanProcess next = RowanProcess.start(home, port, variables, "service", role.name());
            Await.until(() -> assertThat(next.client().isHealthy()).as("%s is back", name).isTrue());
            return next.handle();
        }));
        return first;
    }

    List<Victim> victims() {
        return victims;
    }

    String broker() {
        return "127.0.0.1:" + brokerPort;
    }

    RowanClient client() {
        return new RowanClient(queryPort);
    }

    @Override
    public void close() throws IOException {
        if (postgres != null) {
            postgres.close();
        }
        victims.forEach(Victim::kill);
    }
}
