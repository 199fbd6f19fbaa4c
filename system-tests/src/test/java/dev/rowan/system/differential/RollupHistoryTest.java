package dev.rowan.system.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.Hashes;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.Rowans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Plays generated histories of loads, corrections, compactions, undos and crashes. After each step, every rollup must
 * equal its query as DuckDB runs it on the raw rows, and a query must get the same answer with and without routing.
 *
 * <p>{@code -Drowan.rollups.seed} is the first history's seed, and {@code -Drowan.rollups.histories} their number.
 */
class RollupHistoryTest {
    private static final long FIRST_SEED = Long.getLong("rowan.rollups.seed", 1);
    private static final int HISTORIES = Integer.getInteger("rowan.rollups.histories", 3);
    private static final int HISTORIES_PER_CRASH = 3;
    private static final int STEPS = 12;
    private static final int QUERIES_PER_STEP = 6;

    @TempDir
    Path folder;

    private RowanProcess rowan;
    private final List<String> differences = new ArrayList<>();
    private int queries;
    private int routed;

    @Test
    void rollupsEqualTheirQueriesAtEveryVersionAndRoutingChangesNoAnswer() throws Exception {
        rowan = Rowans.standalone(folder);
        try {
            for (int history = 0; history < HISTORIES && differences.isEmpty(); history++) {
                play(FIRST_SEED + history, history % HISTORIES_PER_CRASH == 2);
            }
        } finally {
            rowan.close();
        }

        assertThat(differences.size()).as(() -> String.join("\n\n", differences) + "\n").isZero();
        assertThat(routed).as("the queries that a view answered, of %d", queries).isGreaterThan(queries / 8);
    }

    private void play(long seed, boolean crashes) throws SQLException {
        Dice dice = new Dice(new Random(Hashes.mix(seed)));
        int crashAt = dice.between(3, STEPS - 1);
        try (RollupHistory history = new RollupHistory("raw" + seed, dice, () -> rowan.client())) {
            AtomicBoolean crashIsDue = new AtomicBoolean();
            List<Runnable> pastVersions = new ArrayList<>();
            for (int step = 0; step < STEPS; step++) {
                long delay = dice.below(60);
                crashIsDue.compareAndSet(false, crashes && step == crashAt);
                assertThatCode(() -> history.step(() -> crashIf(crashIsDue.getAndSet(false), delay)))
                        .as(() -> "Seed " + seed + ":\n" + String.join("\n", history.log))
                        .doesNotThrowAnyException();
                checkRollups(history, dice, pastVersions);
                for (int query = 0; query < QUERIES_PER_STEP && !history.views.isEmpty(); query++) {
                    RandomRollup view = dice.pick(List.copyOf(history.views.values()));
                    checkRouting(history, view.nearbyQuery(history.table, dice));
                }
            }
            pastVersions.forEach(Runnable::run);
        }
    }

    private void crashIf(boolean due, long delayMillis) {
        if (due) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(delayMillis));
            rowan.kill();
            try {
                rowan = Rowans.standalone(folder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void checkRollups(RollupHistory history, Dice dice, List<Runnable> pastVersions) throws SQLException {
        long now = System.currentTimeMillis();
        for (Map.Entry<String, RandomRollup> view : history.views.entrySet()) {
            Queries.Query query = view.getValue().over(history.table);
            List<List<Object>> expected = view.getValue().multiValue()
                    ? rows(query.sql().rowan(), history, false)
                    : history.duck().answer(query);
            check(history, "SELECT * FROM " + view.getKey(), expected);
            String summary = view.getValue().summary(dice);
            check(history, summary.formatted(view.getKey()),
                    rows(summary.formatted("(" + query.sql().rowan() + ")"), history, false));
            String asItWas =
                    "SELECT * FROM %s FOR SYSTEM_TIME AS OF MILLIS_TO_TIMESTAMP(%d)".formatted(view.getKey(), now);
            pastVersions.add(() -> check(history, asItWas, expected));
        }
        if (history.ofInput != null && !history.ofInput.multiValue()) {
            List<List<Object>> expected = history.duck().answer(history.ofInput.over("_input"));
            check(history, "SELECT * FROM " + history.rolledUp(), expected);
        }
    }

    private void checkRouting(RollupHistory history, String query) {
        queries++;
        routed += rows("EXPLAIN PLAN FOR " + query, history, true).toString().contains("\"rollups\"") ? 1 : 0;
        check(history, query, rows(query, history, false));
    }

    private void check(RollupHistory history, String query, List<List<Object>> expected) {
        List<List<Object>> wanted = comparable(expected);
        List<List<Object>> actual = comparable(rows(query, history, true));
        int row = 0;
        while (row < Math.min(wanted.size(), actual.size()) && agree(wanted.get(row), actual.get(row))) {
            row++;
        }
        if (row < wanted.size() || row < actual.size()) {
            differences.add("In %s, %s gives %s of %d rows, and not %s of %d, after:\n%s".formatted(
                    history.zone, query, actual.stream().skip(row).limit(2).toList(), actual.size(),
                    wanted.stream().skip(row).limit(2).toList(), wanted.size(), String.join("\n", history.log)));
        }
    }

    /** Times are numbers, as they are in a table's columns, and rows are in an order that rounding cannot change. */
    private static List<List<Object>> comparable(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.stream().map(RollupHistoryTest::comparable).toList())
                .sorted(Comparator.comparing(row -> row.stream()
                        .map(value -> value instanceof Double real ? "%.4f".formatted(real + 1e-7) : value)
                        .toList()
                        .toString()))
                .toList();
    }

    private static Object comparable(Object value) {
        if (value instanceof String text && text.matches("\\d{4}-\\d\\d-\\d\\dT.*")) {
            return (double) Instants.parse(text);
        }
        return value instanceof Number number ? (Object) number.doubleValue() : value;
    }

    private static boolean agree(List<Object> expected, List<Object> actual) {
        return IntStream.range(0, expected.size()).allMatch(column ->
                (expected.get(column) instanceof Double wanted && actual.get(column) instanceof Double given)
                        ? Math.abs(wanted - given) < 1e-6
                        : Objects.equals(expected.get(column), actual.get(column)));
    }

    private List<List<Object>> rows(String query, RollupHistory history, boolean routes) {
        String request = JsonValues.write(Map.of("query", query, "resultFormat", "array",
                "context", Map.of("sqlTimeZone", history.zone, "useRollups", routes)));
        try {
            JsonNode rows = rowan.client().post("/druid/v2/sql", request);
            return JsonMapper.shared().convertValue(rows, new TypeReference<>() {});
        } catch (RowanException e) {
            throw new AssertionError(query + "\nafter:\n" + String.join("\n", history.log), e);
        }
    }
}
