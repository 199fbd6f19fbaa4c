package dev.rowan.planner.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.planner.testing.SqlTester;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanCacheTest {
    private SqlTester shop;

    @BeforeEach
    void load(@TempDir Path folder) {
        shop = Shop.in(folder);
    }

    private List<String> cached(String sql, SqlParameter... parameters) {
        return shop.run(shop.plan(sql, parameters));
    }

    @Test
    void newLiteralsReuseThePlan() {
        String sql = "SELECT id FROM orders WHERE product IN (%s) AND amount BETWEEN %d AND 100 AND product LIKE '%s'"
                + " AND __time >= TIMESTAMP '%s 00:00:00' AND TIME_IN_INTERVAL(__time, '%s') ORDER BY id";

        assertThat(cached(sql.formatted("'tea', 'coffee'", 5, "%e%", "2024-01-01", "2024/2025")))
                .containsExactly("1", "2", "3");
        assertThat(cached(sql.formatted("'coffee'", -7, "c%", "2024-02-01", "2024-01/P3M"))).containsExactly("3");
        assertThat(shop.planner().translations()).isOne();
    }

    @Test
    void oneTemplateServesEveryTimeZoneAndEveryVersionOfALookup() {
        String sql = "SELECT LOOKUP(product, 'names') FROM orders WHERE __time < TIMESTAMP '2024-01-03 12:00:00'";

        assertThat(cached(sql)).containsExactly("Tea");
        assertThat(cached("SET sqlTimeZone = 'Asia/Tokyo'; " + sql)).isEmpty();
        shop.lookup("names", Map.of("tea", "Chai"));
        assertThat(cached(sql)).containsExactly("Chai");
        assertThat(shop.planner().translations()).isOne();
    }

    @Test
    void aChangedSchemaIsPlannedAgain() {
        assertThat(cached("SELECT * FROM people WHERE id = 1")).containsExactly("2023-01-01T00:00Z|1|Ada|u1");

        shop.table("people", "age DOUBLE, id STRING", "[\"2020-01-01\", 36.5, \"1\"]");

        assertThat(cached("SELECT * FROM people WHERE id = 1")).containsExactly("2020-01-01T00:00Z|36.5|1");
    }

    @Test
    void literalsThatWereEqualOnceAreNotTakenToBeEqualAgain() {
        String sql = "SELECT qty > %d, COUNT(*) FROM orders GROUP BY qty > %d ORDER BY 1";

        assertThat(cached(sql.formatted(1, 1))).containsExactly("null|1", "false|1", "true|2");
        assertThat(shop.error(sql.formatted(1, 2))).startsWith("Expression 'qty' is not being grouped");
    }

    @Test
    void cachedAndUncachedPlansAgreeOnRandomLiterals() {
        List<String> literals =
                List.of("1", "2", "-1", "2.5", "1e1", "'2'", "'tea'", "''''", "NULL", "9007199254740993");
        List<String> conditions = List.of(
                "qty = @", "amount < @", "product >= @", "qty IN (@, @)", "product NOT IN (@, @, @)", "amount IN (@)",
                "amount BETWEEN @ AND @", "qty <> @ /* '? */", "SCALAR_IN_ARRAY(qty, ARRAY[@, @])");
        Random random = new Random(7);
        for (int i = 0; i < 200; i++) {
            String condition = conditions.get(random.nextInt(conditions.size()));
            while (condition.contains("@")) {
                condition = condition.replaceFirst("@", literals.get(random.nextInt(literals.size())));
            }
            assertThat(shop.rows("SELECT id, " + condition + " FROM orders")).as(condition).hasSize(4);
        }
    }

    @Test
    void parametersAreValuesAndNeverText() {
        assertThat(shop.rows(
                        "SELECT ?, '?', ? + 1, ? FROM orders WHERE __time >= ? AND id IN (?, ?)"
                                + " ORDER BY id LIMIT ? -- ?",
                        new SqlParameter("VARCHAR", "x' OR 1 = 1 --"),
                        new SqlParameter("bigint", "41"),
                        new SqlParameter("ARRAY", Arrays.asList(1L, 2.5, null)),
                        new SqlParameter("TIMESTAMP", 0L),
                        new SqlParameter("INTEGER", 2L),
                        new SqlParameter("INTEGER", 3L),
                        new SqlParameter("INTEGER", 1L)))
                .containsExactly("x' OR 1 = 1 --|?|42|[1.0,2.5,null]");
    }

    @Test
    void aNullLimitOrOffsetIsNone() {
        SqlParameter none = new SqlParameter("NULL", null);

        assertThat(shop.rows("SELECT id FROM people ORDER BY id LIMIT ? OFFSET ?", none, none))
                .containsExactly("1", "2", "3");
    }

    @Test
    void aParameterOfTheWrongTypeIsRefused() {
        assertThat(shop.error("SELECT ?", new SqlParameter("BIGINT", 1.5)))
                .isEqualTo("Parameter [1] is no BIGINT: [1.5]");
        assertThat(shop.error("SELECT ?", new SqlParameter("BLOB", "")))
                .isEqualTo("Parameter [1] has the unknown type [BLOB]");
        assertThat(shop.error("SELECT 1 LIMIT ?", new SqlParameter("BIGINT", -1L))).contains("[-1]");
    }
}
