package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.supervisor.ConsumerReport;
import dev.rowan.contracts.supervisor.RowCounts;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorStore;
import dev.rowan.service.kafka.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one consumer tells its supervisor. Reports come from another thread, as the consumer's own can be stuck. */
final class ConsumerStatus {
    private static final Logger LOG = LoggerFactory.getLogger(ConsumerStatus.class);
    /** A failure stays in the status this long, or a consumer that fails at each commit would look well between. */
    private static final Duration REMEMBERED = Duration.ofSeconds(15);

    private final Supervisor supervisor;
    private final String node;
    private final SupervisorStore store;
    private final long startedAt = System.currentTimeMillis();
    private @Nullable GroupMember member;
    private Map<String, Topic> topics = Map.of();
    private RowCounts ended = RowCounts.NONE;
    private @Nullable Failure failure;
    private @Nullable ConsumerReport sent;
    private long sentNanos;

    private record Failure(ConsumerReport.State state, String message, long nanos) {}

    ConsumerStatus(Supervisor supervisor, String node, SupervisorStore store) {
        this.supervisor = supervisor;
        this.node = node;
        this.store = store;
    }

    synchronized void follow(GroupMember joining) {
        member = joining;
    }

    synchronized void add(RowCounts ofEndedSession) {
        ended = ended.plus(ofEndedSession);
    }

    synchronized void failed(ConsumerReport.State state, String message) {
        if (failure == null || !failure.message().equals(message)) {
            LOG.warn("The stream [{}] cannot go on for now: {}", supervisor.id(), message);
        }
        failure = new Failure(state, message, System.nanoTime());
    }

    /** Kafka has answered. */
    synchronized void reached(Map<String, Topic> described) {
        topics = described;
        if (failure != null && member != null && member.hasJoined()
                && (failure.state() != ConsumerReport.State.FAILING
                        || member.session().filter(Session::hasCommitted).isPresent()
                        || System.nanoTime() - failure.nanos() > REMEMBERED.toNanos())) {
            failure = null;
        }
    }

    /** For one thread. */
    void sendIfDue() {
        ConsumerReport report = report();
        if (sent == null || sent.state() != report.state() || sent.positions().size() != report.positions().size()
                || System.nanoTime() - sentNanos >= ConsumerReport.PERIOD.toNanos()) {
            store.report(report);
            sent = report;
            sentNanos = System.nanoTime();
        }
    }

    String table() {
        return supervisor.table();
    }

    synchronized ConsumerReport report() {
        Optional<Session> session = Optional.ofNullable(member).flatMap(GroupMember::session);
        Optional<Failure> wrong = Optional.ofNullable(failure).or(() -> session
                .flatMap(Session::trouble)
                .map(trouble -> new Failure(ConsumerReport.State.FAILING, trouble, 0)));
        boolean joined = member != null && member.hasJoined();
        return new ConsumerReport(
                supervisor.id(),
                supervisor.generation(),
                node,
                wrong.map(Failure::state)
                        .orElse(joined ? ConsumerReport.State.RUNNING : ConsumerReport.State.CONNECTING),
                wrong.map(Failure::message).orElse(null),
                startedAt,
                session.map(Session::positions).orElse(List.of()).stream().map(this::withEnd).toList(),
                ended.plus(session.map(Session::counts).orElse(RowCounts.NONE)));
    }

    private ConsumerReport.Position withEnd(StreamPosition read) {
        Topic topic = topics.get(read.topic());
        long end = topic == null || read.partition() >= topic.partitions() ? 0 : topic.ends().get(read.partition());
        return new ConsumerReport.Position(read.topic(), read.partition(), read.offset(), Math.max(end, read.offset()));
    }
}
