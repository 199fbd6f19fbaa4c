package dev.rowan.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** A one-node Kafka on loopback. Its address is known at once; the broker comes up on a thread of its own. */
public final class EmbeddedKafka implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedKafka.class);
    private static final String PORT = "ROWAN_KAFKA_PORT";
    /** Puts it at 19092 beside 8888, which leaves 9092 to a Kafka of the user's own. */
    private static final int PORT_DISTANCE = 10_204;
    private static final int MAX_PORT = 65_535;
    private static final int NODE = 1;
    private static final String CONTROLLER = "CONTROLLER";
    private static final Duration RESTART_PAUSE = Duration.ofSeconds(5);
    private static final long ROOM_TO_START = 32 << 20;

    private final Path folder;
    private final String address;
    private final String controllerAddress;
    private final Semaphore failures = new Semaphore(0);
    private volatile @Nullable KafkaRaftServer running;
    private volatile boolean closed;

    /** In the home, and on a port that is the same at each start, so that users' producers can find it. */
    public EmbeddedKafka(Settings settings) {
        this(settings.home().resolve("kafka"), port(settings));
    }

    public EmbeddedKafka(Path folder) {
        this(folder, FreePorts.find(1).getFirst());
    }

    public EmbeddedKafka(Path folder, int port) {
        List<Integer> free = FreePorts.find(2);
        free.remove(Integer.valueOf(port));
        this.folder = folder;
        this.address = Services.ADDRESS + ":" + port;
        this.controllerAddress = Services.ADDRESS + ":" + free.getFirst();
    }

    private static int port(Settings settings) {
        int above = settings.port() + PORT_DISTANCE;
        int port = settings.number(PORT, above <= MAX_PORT ? above : settings.port() - PORT_DISTANCE, MAX_PORT);
        if (FreePorts.isFree(port)) {
            return port;
        }
        if (settings.text(PORT).isPresent()) {
            throw RowanException.invalid("Port %d is in use. Set %s to another", port, PORT);
        }
        int other = FreePorts.find(1).getFirst();
        LOG.warn("Port {} is in use, so the embedded Kafka takes {} this time. Set {} to choose", port, other, PORT);
        return other;
    }

    public String address() {
        return address;
    }

    public void start() {
        start(Map.of());
    }

    /** @param overrides settings of the broker that take the place of Rowan's */
    public void start(Map<String, String> overrides) {
        // A broker whose disk is full would end the process, and with it the queries that need no disk at all.
        Exit.setHaltProcedure((_, _) -> failures.release());
        Exit.setExitProcedure((_, _) -> failures.release());
        Thread.ofPlatform().daemon().name("rowan-kafka").start(() -> {
            while (!closed) {
                launch(overrides);
                failures.acquireUninterruptibly();
                LOG.error("The embedded Kafka has failed. It starts again once the disk of {} has room", folder);
                stop();
                do {
                    LockSupport.parkNanos(RESTART_PAUSE.toNanos());
                } while (folder.resolveSibling(".").toFile().getUsableSpace() < ROOM_TO_START);
                failures.drainPermits();
            }
        });
    }

    private void launch(Map<String, String> overrides) {
        try {
            format();
            Properties properties = properties();
            properties.putAll(overrides);
            KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
            try {
                server.startup();
            } catch (RuntimeException e) {
                server.shutdown();
                throw e;
            }
            running = server;
            LOG.info("The embedded Kafka is at {}", address);
        } catch (Exception e) {
            LOG.error("The embedded Kafka did not start", e);
            failures.release();
        }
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
        // There is no replica to fall back on, so a write reaches the disk before it is acknowledged.
        properties.setProperty("log.flush.interval.messages", "1");
        properties.setProperty("group.initial.rebalance.delay.ms", "0");
        properties.setProperty("group.min.session.timeout.ms", "1000");
        properties.setProperty("transaction.state.log.num.partitions", "1");
        properties.setProperty("num.io.threads", "2");
        // The system sizes the buffers. Kafka's 100 KiB would make each large request wait for the reader many times.
        properties.setProperty("socket.receive.buffer.bytes", "-1");
        properties.setProperty("socket.send.buffer.bytes", "-1");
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
        closed = true;
        stop();
    }

    private void stop() {
        KafkaRaftServer server = running;
        running = null;
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
        }
    }
}
