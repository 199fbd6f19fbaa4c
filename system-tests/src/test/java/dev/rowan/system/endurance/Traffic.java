package dev.rowan.system.endurance;

import dev.rowan.engine.error.RowanException;
import dev.rowan.system.testing.Await;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** What users do while the cluster is being hurt: produce, push, query, replace and compact, all at once. */
final class Traffic implements AutoCloseable {
    private static final int PRODUCED_AT_ONCE = 200;
    private static final int PUSHED_AT_ONCE = 50;
    private static final Duration BREATH = Duration.ofMillis(250);

    final AtomicLong seen = new AtomicLong();
    final AtomicLong pushed = new AtomicLong();
    final AtomicLong answers = new AtomicLong();
    final AtomicLong refusals = new AtomicLong();
    final AtomicLong replacements = new AtomicLong();
    final AtomicLong compactions = new AtomicLong();

    private final NumberedEvents events;
    private final NumberedEvents pushes;
    private final Producer<String, String> producer;
    private final AtomicLong produced = new AtomicLong();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    private final List<Thread> threads = new ArrayList<>();
    private volatile long allowed;
    private volatile double eventsPerSecond;
    private volatile boolean stopping;

    Traffic(NumberedEvents events, NumberedEvents pushes, String broker) {
        this.events = events;
        this.pushes = pushes;
        // An idempotent producer that never gives up writes each event once.
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker, "delivery.timeout.ms", Integer.MAX_VALUE, "max.block.ms", 600_000,
                        "linger.ms", 20, "batch.size", 256 << 10),
                new StringSerializer(), new StringSerializer());
    }

    void start() {
        repeat("produce", Duration.ZERO, this::produce);
        repeat("push", BREATH, this::push);
        repeat("query", BREATH, this::query);
        repeat("replace", BREATH.multipliedBy(20), () -> {
            events.rowan().sql(events.replacement(someDay()));
            replacements.incrementAndGet();
        });
        repeat("compact", BREATH.multipliedBy(20), () -> {
            events.rowan().await(events.rowan().submit(events.compaction(someDay())), () -> Await.rest(BREATH));
            compactions.incrementAndGet();
        });
    }

    /** Spreads the events up to this count over that long, so that a fault falls among them. */
    void produceUpTo(long count, Duration time) {
        eventsPerSecond = (count - produced.get()) * 1000.0 / time.toMillis();
        allowed = count;
    }

    private void produce() {
        long end = Math.min(produced.get() + PRODUCED_AT_ONCE, allowed);
        for (long id = produced.get(); id < end; id = produced.incrementAndGet()) {
            var _ = producer.send(
                    new ProducerRecord<>(events.table(), (int) (id % events.lanes()), null, events.event(id)),
                    (_, error) -> failure.compareAndSet(null, error));
        }
        Await.rest(Duration.ofNanos((long) (1e9 * PRODUCED_AT_ONCE / Math.max(eventsPerSecond, 1000))));
    }

    /** A request that fails is sent again under its key, by the next call. */
    private void push() {
        long first = pushed.get();
        String body = LongStream.range(first, first + PUSHED_AT_ONCE).mapToObj(pushes::event)
                .collect(Collectors.joining("\n"));
        pushes.rowan().with("Idempotency-Key", "from-" + first).post("/v1/post/" + pushes.table(), body);
        pushed.addAndGet(PUSHED_AT_ONCE);
    }

    private void query() {
        try {
            seen.accumulateAndGet(events.checkedCount(), Math::max);
            answers.incrementAndGet();
            pushes.checkedCount();
            answers.incrementAndGet();
        } catch (RowanException | UncheckedIOException e) {
            refusals.incrementAndGet();
            throw e;
        }
    }

    private static int someDay() {
        return ThreadLocalRandom.current().nextInt(NumberedEvents.DAYS);
    }

    /** A call may be refused or cut off. A wrong answer ends the test. */
    private void repeat(String name, Duration rest, Runnable step) {
        threads.add(Thread.ofPlatform().daemon().name(name).start(() -> {
            String last = "";
            while (!stopping) {
                try {
                    step.run();
                } catch (RowanException | UncheckedIOException | JacksonException e) {
                    if (!last.equals(String.valueOf(e.getMessage()))) {
                        last = String.valueOf(e.getMessage());
                        LoggerFactory.getLogger(Traffic.class).info("A {} failed: {}", name, last);
                    }
                } catch (RuntimeException e) {
                    failure.compareAndSet(null, e);
                }
                Await.rest(rest);
            }
        }));
    }

    void requireNoWrongAnswer() {
        if (failure.get() != null) {
            throw new IllegalStateException(failure.get());
        }
    }

    /** Lets the calls that are under way end. The last push is then settled, as it may or may not have got through. */
    void finish() throws InterruptedException {
        stopping = true;
        for (Thread thread : threads) {
            thread.join();
        }
        Await.until(this::push);
        requireNoWrongAnswer();
    }

    @Override
    public void close() {
        stopping = true;
        threads.forEach(Thread::interrupt);
        producer.close(Duration.ZERO);
    }
}
