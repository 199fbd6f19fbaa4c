package dev.rowan.system.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.Hashes;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Asks Rowan and DuckDB the same generated queries. Each round has a seed of its own, from which its tables, segment
 * layout, batch size, spill threshold, time zone and queries follow.
 *
 * <p>{@code -Drowan.differential.seed} is the first round's seed, and {@code -Drowan.differential.queries} the number
 * of queries.
 */
class DifferentialTest {
    private static final long FIRST_SEED = Long.getLong("rowan.differential.seed", 1);
    private static final int QUERIES = Integer.getInteger("rowan.differential.queries", 1000);
    private static final int QUERIES_PER_ROUND = 100;
    private static final int MOST_DIFFERENCES = 40;
    private static final int ROWS_SHOWN = 4;

    private final List<String> differences = new ArrayList<>();
    private final List<String> failuresOfDuckDb = new ArrayList<>();

    @Test
    void generatedQueriesGetTheSameAnswersAsFromDuckDb(@TempDir Path folder) throws Exception {
        for (int round = 0; round * QUERIES_PER_ROUND < QUERIES && differences.size() < MOST_DIFFERENCES; round++) {
            play(FIRST_SEED + round, folder.resolve("round-" + round));
        }
        differences.sort(Comparator.comparingInt(String::length));

        assertThat(differences.size()).as(() -> String.join("\n\n", differences) + "\n").isZero();
        // DuckDB has faults of its own, but they must stay too rare to hide anything.
        assertThat(failuresOfDuckDb).hasSizeLessThanOrEqualTo(1 + QUERIES / 500);
    }

    private void play(long seed, Path folder) throws Exception {
        Dice dice = new Dice(new Random(Hashes.mix(seed)));
        List<RandomTable> tables = List.of(
                RandomTable.of("few", dice.between(1, 12), dice),
                RandomTable.of("more", dice.between(20, 100), dice),
                RandomTable.of("most", dice.oneIn(10) ? 5000 : 300, dice));
        String timeZone = dice.pick("UTC", "UTC", "America/Los_Angeles", "Europe/Berlin", "Asia/Kathmandu");
        try (DuckDatabase duck = new DuckDatabase(tables, timeZone);
                RowanDatabase rowan = new RowanDatabase(tables, timeZone, dice, folder)) {
            long shape = seed;
            for (int number = 0; number < QUERIES_PER_ROUND; number++) {
                // A shape that comes again with other literals is planned from the cache.
                shape = dice.oneIn(4) ? shape : dice.random().nextLong();
                Queries.Query query = new Queries(new Dice(new Random(shape)), new Values(dice), tables).next();
                difference(query, rowan, duck)
                        .map(found -> "Seed %d, %s: %s\n%s".formatted(seed, timeZone, query.sql().rowan(), found))
                        .ifPresent(differences::add);
            }
        }
    }

    private Optional<String> difference(Queries.Query query, RowanDatabase rowan, DuckDatabase duck) {
        List<List<Object>> expected;
        List<List<Object>> actual;
        try {
            expected = duck.answer(query);
            actual = rowan.answer(query);
        } catch (SQLException e) {
            failuresOfDuckDb.add(e.getMessage());
            return Optional.empty();
        } catch (RuntimeException | AssertionError e) {
            return Optional.of("Rowan failed: " + e + " "
                    + Stream.of(Throwables.getRootCause(e).getStackTrace()).limit(6).toList());
        }
        if (!query.ordered()) {
            expected.sort(ValueOrder::compare);
            actual.sort(ValueOrder::compare);
        }
        int row = 0;
        while (row < Math.min(expected.size(), actual.size())
                && ValueOrder.compare(expected.get(row), actual.get(row)) == 0) {
            row++;
        }
        return row == expected.size() && row == actual.size()
                ? Optional.empty()
                : Optional.of("From row %d, DuckDB has %s and Rowan has %s"
                        .formatted(row, from(row, expected), from(row, actual)));
    }

    private static String from(int row, List<List<Object>> rows) {
        return rows.subList(row, Math.min(rows.size(), row + ROWS_SHOWN)) + " of " + rows.size();
    }
}
