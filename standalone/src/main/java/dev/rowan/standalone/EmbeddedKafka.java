package dev.rowan.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.service.FreePorts;
import dev.rowan.service.Services;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** A one-node Kafka on loopback. Its address is known at once; the broker comes up on a thread of its own. */
public final class EmbeddedKafka implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedKafka.class);
    private static final int NODE = 1;
    private static final String CONTROLLER = "CONTROLLER";

    private final Path folder;
    private final String address;
    private final String controllerAddress;
    private volatile @Nullable KafkaRaftServer running;

    public EmbeddedKafka(Path folder) {
        List<Integer> ports = FreePorts.find(2);
        this.folder = folder;
        this.address = Services.ADDRESS + ":" + ports.get(0);
        this.controllerAddress = Services.ADDRESS + ":" + ports.get(1);
    }

    public String address() {
        return address;
    }

    public void start() {
        Thread.ofPlatform().daemon().name("rowan-kafka").start(() -> {
            try {
                format();
                KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(properties(), false), Time.SYSTEM);
                server.startup();
                running = server;
            } catch (Exception e) {
                LOG.error("The embedded Kafka did not start", e);
            }
        });
    }

    /** Formats beside the folder and renames, so that a crash never leaves a folder that is half formatted. */
    private void format() throws Exception {
        if (Files.exists(folder)) {
            return;
        }
        Path fresh = folder.resolveSibling(folder.getFileName() + ".new");
        FileSystemUtils.deleteRecursively(fresh);
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(NODE)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(fresh.toString())
                .setMetadataLogDirectory(fresh.toString())
                .setControllerListenerName(CONTROLLER)
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .run();
        Files.move(fresh, folder);
    }

    private Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("process.roles", "broker,controller");
        properties.setProperty("node.id", String.valueOf(NODE));
        properties.setProperty("controller.quorum.voters", NODE + "@" + controllerAddress);
        properties.setProperty("controller.listener.names", CONTROLLER);
        properties.setProperty("listeners", "PLAINTEXT://" + address + "," + CONTROLLER + "://" + controllerAddress);
        properties.setProperty("log.dir", folder.toString());
        for (String single : List.of(
                "offsets.topic.replication.factor", "offsets.topic.num.partitions",
                "transaction.state.log.replication.factor", "transaction.state.log.min.isr",
                "share.coordinator.state.topic.replication.factor", "share.coordinator.state.topic.min.isr",
                "num.network.threads", "group.coordinator.threads")) {
            properties.setProperty(single, "1");
        }
        properties.setProperty("num.io.threads", "2");
        properties.setProperty("background.threads", "2");
        // After a crash the broker waits out its old session, and the cleaner's default buffer is 128 MiB of heap.
        properties.setProperty("broker.session.timeout.ms", "4000");
        properties.setProperty("broker.heartbeat.interval.ms", "1000");
        properties.setProperty("log.cleaner.dedupe.buffer.size", String.valueOf(2 << 20));
        properties.setProperty("controlled.shutdown.enable", "false");
        return properties;
    }

    /** A broker that is still starting is left to end with the process, which it survives like any crash. */
    @Override
    public void close() {
        KafkaRaftServer server = running;
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
        }
    }
}
