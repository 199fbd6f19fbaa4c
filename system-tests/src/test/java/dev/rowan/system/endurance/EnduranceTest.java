package dev.rowan.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.system.testing.Await;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The properties {@code rowan.endurance.events}, {@code .faults} and {@code .seed} make the long form. */
class EnduranceTest {
    private static final Logger LOG = LoggerFactory.getLogger(EnduranceTest.class);
    private static final long EVENTS = Long.getLong("rowan.endurance.events", 60_000);
    private static final int FAULTS = Integer.getInteger("rowan.endurance.faults", 3);
    private static final long SEED = Long.getLong("rowan.endurance.seed", 1);
    private static final int PARTITIONS = 4;
    /** Longer than a consumer's session and a node's heartbeat last, so that others take over its work. */
    private static final int MAX_PAUSE_SECONDS = FAULTS > 3 ? 20 : 3;
    private static final Duration ROUND = Duration.ofSeconds(FAULTS > 3 ? 10 : 3);

    private record Fault(Victim victim, boolean kills) {}

    @Test
    void everyEventCountsOnceWhateverIsKilledOrPaused(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws Exception {
        try (FragileCluster cluster = new FragileCluster(folder)) {
            cluster.start();
            NumberedEvents events = new NumberedEvents(cluster.client(), "events", PARTITIONS);
            NumberedEvents pushes = new NumberedEvents(cluster.client(), "pushes", 1);
            supervise(events, cluster.broker());
            try (Traffic traffic = new Traffic(events, pushes, cluster.broker())) {
                traffic.start();
                hurt(cluster, traffic);
                traffic.produceUpTo(EVENTS, Duration.ofSeconds(1));
                Await.until(() -> {
                    traffic.requireNoWrongAnswer();
                    assertThat(traffic.seen).hasValue(EVENTS);
                    assertThat(traffic.replacements).hasPositiveValue();
                    assertThat(traffic.compactions).hasPositiveValue();
                });
                traffic.finish();

                Await.until(() -> assertThat(pushes.checkedCount()).isEqualTo(traffic.pushed.get()));
                events.assertHolds(EVENTS);
                pushes.assertHolds(traffic.pushed.get());
                assertThat(cluster.client().sql("SELECT * FROM sys.rejected")).isEmpty();
                LOG.info("{} produced and {} pushed events are exact after {} faults, {} replacements and {} "
                        + "compactions. {} queries were answered and {} refused", EVENTS, traffic.pushed, FAULTS,
                        traffic.replacements, traffic.compactions, traffic.answers, traffic.refusals);
            }
        }
    }

    private static void supervise(NumberedEvents events, String broker) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker))) {
            admin.createTopics(List.of(new NewTopic(events.table(), PARTITIONS, (short) 1))).all().get();
        }
        Await.until(() -> events.rowan().post("/druid/indexer/v1/supervisor", """
                {"type": "kafka", "spec": {"dataSchema": %s,
                 "ioConfig": {"topic": "%s", "inputFormat": {"type": "json"}, "useEarliestOffset": true},
                 "tuningConfig": {"intermediateHandoffPeriod": "PT3S"}}}"""
                         .formatted(events.dataSchema(), events.table())));
    }

    /** Each fault falls while events are being read. */
    private static void hurt(FragileCluster cluster, Traffic traffic) throws IOException {
        Random random = new Random(SEED);
        Deque<Fault> faults = new ArrayDeque<>();
        for (int round = 1; round <= FAULTS; round++) {
            long before = traffic.seen.get();
            traffic.produceUpTo(EVENTS * round / (FAULTS + 1), ROUND);
            Await.until(() -> {
                traffic.requireNoWrongAnswer();
                assertThat(traffic.seen).hasValueGreaterThan(before);
            });
            Await.rest(Duration.ofMillis(random.nextLong(ROUND.toMillis() / 5)));
            if (faults.isEmpty()) {
                faults.addAll(everyFault(cluster, random));
            }
            Fault fault = faults.remove();
            LOG.info("Fault {}: {} {}, with {} events seen", round, fault.kills() ? "killing" : "pausing",
                    fault.victim(), traffic.seen);
            if (fault.kills()) {
                fault.victim().killAndRestart();
            } else {
                fault.victim().pause(Duration.ofSeconds(random.nextInt(1, MAX_PAUSE_SECONDS + 1)));
            }
        }
    }

    /** In random order, but for the first: even the shortest run loses a node that holds live rows. */
    private static List<Fault> everyFault(FragileCluster cluster, Random random) {
        List<Fault> faults = new ArrayList<>();
        cluster.victims().forEach(victim -> faults.addAll(List.of(new Fault(victim, true), new Fault(victim, false))));
        Collections.shuffle(faults, random);
        faults.sort(Comparator.comparing(fault -> !(fault.kills() && fault.victim().toString().equals("segment-1"))));
        return faults;
    }
}
