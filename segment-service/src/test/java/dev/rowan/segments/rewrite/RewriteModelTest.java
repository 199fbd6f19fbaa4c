package dev.rowan.segments.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.segments.ingest.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random loads, corrections and compactions must do to a table what they do to a list of its events. */
class RewriteModelTest {
    private static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;
    private static final int DAYS = 3;
    private static final int STEPS = 14;

    @TempDir
    private Path folder;

    private final List<Event> events = new ArrayList<>();
    private final Set<List<Long>> ids = new HashSet<>();
    private final List<String> history = new ArrayList<>();
    private Random random;
    private Warehouse tables;
    private boolean rollup;
    private boolean deduplicates;

    private record Event(long time, long id, String key, Long value) {}

    private record Condition(String sql, Predicate<Event> test) {}

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("rowan.rewrite.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTableAgreesWithAListOfItsEvents(long seed) {
        random = new Random(seed);
        rollup = seed % 2 == 1;
        deduplicates = seed / 2 % 2 == 1;
        try (Warehouse opened = new Warehouse(folder, random.nextBoolean() ? 300_000 : 16 << 20)) {
            tables = opened;
            for (int step = 0; step < STEPS; step++) {
                switch (events.isEmpty() ? 0 : random.nextInt(8)) {
                    case 0, 1 -> load(true);
                    case 2 -> load(false);
                    case 3 -> delete();
                    case 4, 5 -> update();
                    case 6 -> emptySomeHours();
                    default -> compact();
                }
                check();
            }
        }
    }

    private void load(boolean append) {
        int days = 1 + random.nextInt(DAYS);
        List<Event> loaded = Stream.generate(() -> new Event(
                        random.nextLong(days * 24L) * HOUR, random.nextInt(3000), "k" + random.nextInt(6),
                        random.nextInt(10) == 0 ? null : random.nextLong(100)))
                .limit(random.nextBoolean() ? 1 + random.nextInt(20) : 5000)
                .toList();
        if (!append) {
            loaded.stream().map(event -> event.time() / DAY).distinct()
                    .forEach(day -> empty(day * DAY, day * DAY + DAY));
        }
        Set<List<Long>> taken = ids.stream().map(id -> List.of(id.getFirst() / DAY, id.getLast()))
                .collect(Collectors.toCollection(HashSet::new));
        int before = events.size();
        for (Event event : loaded) {
            if (!deduplicates || taken.add(List.of(event.time() / DAY, event.id()))) {
                events.add(event);
                ids.add(List.of(event.time(), event.id()));
            }
        }
        history.add((append ? "append " : "overwrite ") + loaded.size());
        tables.load(schema(append), append, loaded.stream()
                .map(event -> "{'ts': %d, 'id': %d, 'k': '%s', 'v': %d, 'n': 1}"
                        .formatted(event.time(), event.id(), event.key(), event.value()))
                .toList());
        assertThat(tables.progress().processed()).as("%s", history).isEqualTo(events.size() - before);
        assertThat(tables.progress().duplicates()).isEqualTo(loaded.size() - (events.size() - before));
    }

    private String schema(boolean append) {
        String chunks = append && !deduplicates && random.nextBoolean() ? "month" : "day";
        return "'granularitySpec': {'rollup': %s, 'segmentGranularity': '%s'}, ".formatted(rollup, chunks)
                + (deduplicates ? "'deduplicateBy': ['id'], " : "")
                + (rollup
                        ? "'dimensionsSpec': {'dimensions': ['k']}, 'metricsSpec': [{'type': 'count', 'name': 'n'}, "
                                + "{'type': 'longSum', 'name': 'v', 'fieldName': 'v'}]"
                        : "'dimensionsSpec': {'dimensions': ['k', {'name': 'v', 'type': 'long'}, "
                                + "{'name': 'n', 'type': 'long'}]}");
    }

    private void empty(long from, long to) {
        events.removeIf(event -> event.time() >= from && event.time() < to);
        ids.removeIf(id -> id.getFirst() >= from && id.getFirst() < to);
    }

    private void emptySomeHours() {
        long from = random.nextLong(DAYS * 24L) * HOUR;
        long to = from + random.nextLong(1, 30) * HOUR;
        write("REPLACE INTO t OVERWRITE WHERE __time >= MILLIS_TO_TIMESTAMP(%d) AND __time < MILLIS_TO_TIMESTAMP(%d) "
                .formatted(from, to) + "SELECT * FROM t WHERE 1 = 0 PARTITIONED BY HOUR");
        empty(from, to);
    }

    /** A rolled-up row stands for several events, so there it asks only about what they share. */
    private Condition condition() {
        String key = "k" + random.nextInt(6);
        long time = random.nextLong(DAYS * DAY);
        long value = random.nextLong(100);
        Set<String> lateKeys = events.stream().filter(event -> event.time() > time).map(Event::key)
                .collect(Collectors.toSet());
        Map<String, Long> latest = events.stream().collect(Collectors.toMap(Event::key, Event::time, Math::max));
        String late = "__time > MILLIS_TO_TIMESTAMP(" + time + ")";
        return switch (random.nextInt(rollup ? 4 : 6)) {
            case 0 -> new Condition("k = '" + key + "'", event -> event.key().equals(key));
            case 1 -> new Condition(late + " AND k <> '" + key + "'",
                    event -> event.time() > time && !event.key().equals(key));
            case 2 -> new Condition("k = '" + key + "' OR k NOT IN (SELECT k FROM t WHERE " + late + ")",
                    event -> event.key().equals(key) || !lateKeys.contains(event.key()));
            case 3 -> new Condition("__time = (SELECT MAX(o.__time) FROM t o WHERE o.k = t.k)",
                    event -> event.time() == latest.get(event.key()));
            case 4 -> new Condition("v < " + value, event -> event.value() != null && event.value() < value);
            default -> new Condition("v IS NULL", event -> event.value() == null);
        };
    }

    private void delete() {
        Condition condition = condition();
        write("DELETE FROM t WHERE " + condition.sql());
        events.removeIf(condition.test());
    }

    private void update() {
        Condition condition = condition();
        boolean moves = random.nextInt(3) == 0;
        String key = "k" + random.nextInt(7);
        write("UPDATE t SET v = v * 2, k = '%s'%s WHERE %s".formatted(
                key, moves ? ", __time = __time + INTERVAL '17' HOUR" : "", condition.sql()));
        events.replaceAll(event -> condition.test().test(event)
                ? new Event(event.time() + (moves ? 17 * HOUR : 0), event.id(), key,
                        event.value() == null ? null : 2 * event.value())
                : event);
    }

    private void compact() {
        long day = events.get(random.nextInt(events.size())).time() / DAY * DAY;
        String keys = List.of("'context': {}", "'segmentGranularity': 'six_hour'", "'segmentGranularity': 'week'",
                "'tuningConfig': {'partitionsSpec': {'type': 'hashed', 'numShards': 2}}").get(random.nextInt(4));
        history.add("compact " + day + " " + keys);
        tables.compact(Intervals.format(new Interval(day, day + DAY)), keys);
    }

    private void write(String sql) {
        history.add(sql);
        tables.write(sql);
    }

    private void check() {
        Map<String, List<Event>> groups =
                events.stream().collect(Collectors.groupingBy(event -> event.time() + "," + event.key()));
        List<String> expected = groups.entrySet().stream()
                .map(group -> group.getKey() + "," + group.getValue().size() + "," + group.getValue().stream()
                        .map(Event::value).filter(Objects::nonNull).reduce(Long::sum).orElse(null))
                .sorted()
                .toList();
        List<String> found = tables.table("t").isEmpty()
                ? List.of()
                : tables.query("SELECT __time, k, SUM(n), SUM(v) FROM t GROUP BY 1, 2").stream().sorted().toList();
        assertThat(found).as("%s", history).containsExactlyElementsOf(expected);
    }
}
