package dev.rowan.segments.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.engine.error.RowanException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded histories of polls, checkpoints, rebalances, crashes and consumers that do not know that they were replaced.
 * Other steps also happen in the middle of commits, whose replies get lost.
 */
class HandOffTest {
    private static final int HISTORIES = Integer.getInteger("rowan.handoff.histories", 4);
    private static final int STEPS = 100;
    private static final int PARTITIONS = 3;
    private static final String RAW = """
            'dimensionsSpec': {'useSchemaDiscovery': true}, 'granularitySpec': {'rollup': false}""";
    private static final String ROLLED_UP = """
            'dimensionsSpec': {'dimensions': [{'name': 'part', 'type': 'long'}]},
            'metricsSpec': [{'type': 'longSum', 'name': 'one', 'fieldName': 'one'},
                            {'type': 'longSum', 'name': 'number', 'fieldName': 'number'}],
            'granularitySpec': {'queryGranularity': 'day'}""";

    @TempDir
    private Path folder;

    static IntStream seeds() {
        return IntStream.range(0, HISTORIES);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyQuerySeesTheStartOfEachPartitionOnce(int seed) {
        try (StreamRig rig = new StreamRig(folder, PARTITIONS, seed % 2 == 0 ? RAW : ROLLED_UP, 1L << 30)) {
            new Numbered(rig, seed).run();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noQuerySeesAnIdTwiceWhicheverPartitionsItsRepeatsAreIn(int seed) {
        try (StreamRig rig = new StreamRig(folder, PARTITIONS, RAW + ", 'deduplicateBy': ['id']", 1L << 30)) {
            new Repeated(rig, seed).run();
        }
    }

    private abstract static class History {
        final StreamRig rig;
        final Random random;
        /** The sessions that still run, whether or not the catalog names them. */
        final List<Session> running = new ArrayList<>();
        final Set<Session> lagging = new HashSet<>();
        private final Set<Session> committing = new HashSet<>();
        private int unreadable;

        History(StreamRig rig, int seed) {
            this.rig = rig;
            random = new Random(seed);
        }

        abstract String nextEvent(int partition);

        abstract void check(long revision, boolean atTheEnd);

        void run() {
            rig.catalog.before = this::meanwhile;
            rig.catalog.after = this::meanwhile;
            for (int step = 0; step < STEPS; step++) {
                step();
            }
            rig.catalog.before = () -> {};
            rig.catalog.after = () -> {};
            Session last = rig.take(0, 1, 2);
            rig.drain(last);
            check(rig.catalog.revision(), true);
            last.finish();
            last.commit();
            check(rig.catalog.revision(), true);
            assertThat(rig.rejected).hasSize(unreadable);
            rig.endSessions();
            assertThat(rig.engine.memory().used()).isZero();
        }

        private void meanwhile() {
            while (committing.size() == 1 && random.nextInt(3) > 0) {
                step();
            }
            if (random.nextInt(12) == 0) {
                throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE, "The connection broke");
            }
        }

        private void step() {
            running.removeIf(Session::hasEnded);
            int choice = random.nextInt(20);
            if (running.isEmpty() || choice == 0) {
                rebalance();
                return;
            }
            Session session = running.get(random.nextInt(running.size()));
            if (choice < 6) {
                produce();
            } else if (choice < 13) {
                boolean behind = choice == 12 && random.nextBoolean();
                if (behind) {
                    lagging.add(session);
                }
                rig.poll(session, 1 + random.nextInt(300), behind);
            } else if (choice < 16) {
                commit(session);
            } else if (choice < 18) {
                session.tidy();
            } else if (choice == 18) {
                session.finish();
                commit(session);
            } else if (random.nextBoolean()) {
                session.abort(Retries.cancelled());
            }
            check(rig.catalog.revision(), false);
            check(Math.max(rig.catalog.revision() - random.nextInt(1, 4), 0), false);
        }

        private void produce() {
            int partition = random.nextInt(PARTITIONS);
            for (int count = random.nextInt(200); count > 0; count--) {
                boolean broken = random.nextInt(100) == 0;
                unreadable += broken ? 1 : 0;
                rig.produce(partition, broken ? "{'ts': 1, 'open': '" : nextEvent(partition));
            }
        }

        private void commit(Session session) {
            if (committing.add(session)) {
                session.commit();
                committing.remove(session);
                session.failure().ifPresent(failure -> assertThat(failure.category())
                        .isIn(RowanException.Category.CONFLICT, RowanException.Category.CANCELED));
            }
        }

        /** Those who had the partitions are not told. */
        private void rebalance() {
            List<List<Integer>> shares = random.nextBoolean()
                    ? List.of(List.of(0, 1, 2))
                    : random.nextBoolean() ? List.of(List.of(0, 2), List.of(1)) : List.of(List.of(2));
            for (List<Integer> share : shares) {
                try {
                    running.add(rig.take(share.toArray(Integer[]::new)));
                } catch (RowanException e) {
                    assertThat(e.category())
                            .isIn(RowanException.Category.CONFLICT, RowanException.Category.SERVICE_UNAVAILABLE);
                }
            }
        }

        long someTime() {
            return 1_700_000_000_000L - (random.nextInt(300) == 0 ? random.nextInt(4) * 86_400_000L : 0);
        }
    }

    private static final class Numbered extends History {
        private final long[] produced = new long[PARTITIONS];

        Numbered(StreamRig rig, int seed) {
            super(rig, seed);
        }

        @Override
        String nextEvent(int partition) {
            return "{'ts': %d, 'part': %d, 'one': 1, 'number': %d}"
                    .formatted(someTime(), partition, ++produced[partition]);
        }

        @Override
        void check(long revision, boolean atTheEnd) {
            long[] counts = new long[PARTITIONS];
            long[] sums = new long[PARTITIONS];
            for (List<Long> row : rig.rows(revision, "part", "one", "number")) {
                counts[row.get(0).intValue()] += row.get(1);
                sums[row.get(0).intValue()] += row.get(2);
            }
            assertThat(sums).containsExactly(LongStream.of(counts).map(count -> count * (count + 1) / 2).toArray());
            if (atTheEnd) {
                assertThat(counts).containsExactly(produced);
            }
            if (revision == rig.catalog.revision()) {
                running.stream().filter(this::showsAll).flatMap(session -> session.positions().stream()).forEach(
                        read -> assertThat(counts[read.partition()]).isEqualTo(readableBefore(read)));
            }
        }

        private boolean showsAll(Session session) {
            return !session.hasEnded() && !lagging.contains(session)
                    && LiveRows.Claim.in(rig.catalog.positions(), 0).stream().anyMatch(claim ->
                            claim.owner().session().equals(session.id())
                                    && claim.partitions() == session.positions().size());
        }

        private long readableBefore(StreamPosition read) {
            return rig.log.get(read.partition()).stream()
                    .limit(read.offset())
                    .filter(text -> text.endsWith("}"))
                    .count();
        }
    }

    private static final class Repeated extends History {
        private final Set<Long> ids = new HashSet<>();

        Repeated(StreamRig rig, int seed) {
            super(rig, seed);
        }

        @Override
        String nextEvent(int partition) {
            long id = random.nextInt(40) == 0 ? random.nextInt(ids.size() + 1) : ids.size();
            ids.add(id);
            return "{'ts': %d, 'id': %d}".formatted(1_700_000_000_000L - id / 1000 * 86_400_000L, id);
        }

        @Override
        void check(long revision, boolean atTheEnd) {
            List<Long> seen = rig.rows(revision, "id").stream().map(List::getFirst).toList();
            assertThat(new HashSet<>(seen)).hasSameSizeAs(seen);
            if (atTheEnd) {
                assertThat(new HashSet<>(seen)).isEqualTo(ids);
            }
        }
    }
}
