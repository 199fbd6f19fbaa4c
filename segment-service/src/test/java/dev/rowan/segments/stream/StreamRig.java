package dev.rowan.segments.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.connectors.stream.StreamDecoders;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.contracts.supervisor.RejectedRecord;
import dev.rowan.contracts.supervisor.RejectedStore;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.service.Settings;
import dev.rowan.service.kafka.Topic;
import dev.rowan.service.monitor.IngestMeters;
import dev.rowan.service.monitor.Meters;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import tools.jackson.databind.json.JsonMapper;

/** A topic in memory, and nodes whose sessions a test steps by hand. JSON is written with single quotes. */
final class StreamRig implements AutoCloseable {
    static final String TOPIC = "clicks";

    final MemoryCatalog catalog = new MemoryCatalog();
    final Set<RejectedRecord> rejected = new HashSet<>();
    final List<List<String>> log = new ArrayList<>();
    final Engine engine;
    final SegmentCache segments;
    String topicId = "first";

    private final SupervisorSpec spec;
    private final DeepStorage storage;
    private final Sessions sessions;
    private final List<Session> begun = new ArrayList<>();

    StreamRig(Path folder, int partitions, String dataSchema, long memoryBytes) {
        engine = new Engine(folder.resolve("spill"), 2, new MemoryBudget(memoryBytes, Long.MAX_VALUE), Batch.MAX_ROWS);
        storage = new FolderStorage(folder.resolve("deep"));
        segments = new SegmentCache(storage, 10_000);
        sessions = new Sessions(segments);
        spec = spec(dataSchema, "'topic': '" + TOPIC + "', 'useEarliestOffset': true", "");
        IntStream.range(0, partitions).forEach(_ -> log.add(new ArrayList<>()));
    }

    static SupervisorSpec spec(String dataSchema, String io, String tuning) {
        return SupervisorSpec.parse(JsonMapper.shared().readTree("""
                {'type': 'kafka', 'spec': {
                  'dataSchema': {'dataSource': 'events', 'timestampSpec': {'column': 'ts', 'format': 'millis'}, %s},
                  'ioConfig': {'inputFormat': {'type': 'json'}, %s}, 'tuningConfig': {%s}}}
                """.formatted(dataSchema, io, tuning).replace('\'', '"')));
    }

    void produce(int partition, String record) {
        log.get(partition).add(record.replace('\'', '"'));
    }

    private Map<String, Topic> topics() {
        return Map.of(TOPIC, new Topic(TOPIC, topicId, Collections.nCopies(log.size(), 0L),
                log.stream().map(records -> (long) records.size()).toList()));
    }

    Session take(Integer... partitions) {
        StreamOwner owner = new StreamOwner("node", UUID.randomUUID().toString(), 0);
        Set<TopicPartition> assigned =
                Stream.of(partitions).map(number -> new TopicPartition(TOPIC, number)).collect(Collectors.toSet());
        Takeover takeover = Takeover.plan(spec, catalog.positions(), topics(), assigned, Map.of(), owner);
        begun.add(Session.begin(spec, owner, takeover, this::topics, services()));
        return begun.getLast();
    }

    private StreamServices services() {
        RejectedStore store = new RejectedStore() {
            @Override
            public void add(String table, List<RejectedRecord> records) {
                rejected.addAll(records);
            }

            @Override
            public List<Kept> list() {
                return List.of();
            }
        };
        return new StreamServices("node", engine, catalog, catalog, new SegmentStore(storage, engine.memory()),
                segments, _ -> Optional.empty(), (change, _) -> Commit.of(change), store,
                (_, entries) -> entries.stream().map(IdempotencyKeys.Entry::value).toList(),
                (format, schema) -> StreamDecoders.of(format, schema, new AllowedHosts(List.of())),
                new IngestMeters(new Meters(Settings.of(Set.of(Role.QUERY), Map.of()))), sessions);
    }

    /** Gives the session up to that many of each partition's next records. */
    void poll(Session session, int most, boolean behind) {
        List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = new ArrayList<>();
        Map<TopicPartition, Long> next = new HashMap<>();
        for (StreamPosition position : session.positions()) {
            List<String> partition = log.get(position.partition());
            long end = Math.min(partition.size(), position.offset() + most);
            for (long offset = position.offset(); offset < end; offset++) {
                ByteBuffer value = ByteBuffer.wrap(partition.get((int) offset).getBytes(UTF_8));
                records.add(new ConsumerRecord<>(TOPIC, position.partition(), offset, null, value));
            }
            next.put(Takeover.partitionOf(position), end);
        }
        session.read(records, next, behind);
    }

    void drain(Session session) {
        poll(session, Integer.MAX_VALUE, false);
    }

    /** What a query sees that read the catalog at this revision. */
    List<SegmentRef> visible(long revision) {
        TableSnapshot table = catalog.table(MemoryCatalog.TABLE, revision);
        return MemoryCatalog.byTime(table.table().segments(), LiveRows.Claim.in(table.state().positions(), revision)
                .stream()
                .flatMap(claim -> sessions.tail(claim).segments().stream())
                .flatMap(some -> some.refs().stream()));
    }

    /** Whether a query would be answered now, and not wait for lost rows. */
    boolean isWhole() {
        return LiveRows.Claim.in(catalog.positions(), catalog.revision()).stream()
                .allMatch(claim -> sessions.tail(claim).whole());
    }

    /** The visible values of some long columns, in no order. */
    List<List<Long>> rows(long revision, String... columns) {
        List<Field> fields = Stream.of(columns).map(name -> new Field(name, DataType.LONG)).toList();
        List<SegmentSlice> slices =
                visible(revision).stream().map(ref -> new SegmentSlice(segments.get(ref), ref.visible())).toList();
        Plan.Scan scan = new Plan.Scan(MemoryCatalog.TABLE, fields, Expr.Literal.TRUE);
        try (Execution query = engine.start()) {
            PlanExecutor executor = (_, consumer) -> query.stream(TableScan.open(scan, slices, query), consumer);
            return executor.rows(scan).stream().map(row -> row.stream().map(Long.class::cast).toList()).toList();
        }
    }

    List<Long> values(String column) {
        return rows(catalog.revision(), column).stream().map(List::getFirst).toList();
    }

    void endSessions() {
        begun.forEach(session -> {
            session.abort(Retries.cancelled());
            session.release();
        });
    }

    @Override
    public void close() {
        endSessions();
        engine.close();
    }
}
