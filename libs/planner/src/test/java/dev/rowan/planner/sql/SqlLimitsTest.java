package dev.rowan.planner.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.testing.SqlTester;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlLimitsTest {
    private static SqlTester shop;

    @BeforeAll
    static void load(@TempDir Path folder) {
        shop = Shop.in(folder);
    }

    private static String series(int count, String pattern, String separator) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("#", "" + (i + 3))).collect(Collectors.joining(separator));
    }

    private static String nested(int depth, String before, String core, String after) {
        return before.repeat(depth) + core + after.repeat(depth);
    }

    @Test
    void aListOfAHundredThousandValuesIsOrdinary() {
        assertThat(shop.rows("SELECT id FROM orders WHERE id IN (" + series(100_000, "#", ", ") + ")"))
                .containsExactly("3", "4");
        assertThat(shop.rows("SELECT id FROM people WHERE uuid NOT IN (" + series(100_000, "'u#'", ",") + ")"))
                .containsExactly("1", "2");
    }

    @Test
    void anErrorAfterALongListKeepsItsPosition() {
        assertThat(shop.error("SELECT id FROM orders WHERE id IN (" + series(1000, "#", ",\n") + ")\n  AND nope = 1"))
                .isEqualTo("Column 'nope' not found in any table (line [1001], column [7])");
    }

    @Test
    void longChainsOfOneOperatorAreNotDeep() {
        assertThat(shop.rows("SELECT id FROM orders WHERE " + series(1000, "(id = # AND qty = #)", " OR ")))
                .containsExactly("3");
        assertThat(shop.rows("SELECT COUNT(*) FROM (" + series(600, "SELECT # AS n", " UNION ALL ") + ")"))
                .containsExactly("600");
    }

    @Test
    void nestingUpToTheLimitsWorks() {
        assertThat(shop.rows("SELECT " + nested(190, "ABS(", "qty", ")") + " FROM orders WHERE id = 1"))
                .containsExactly("2");
        assertThat(shop.rows("SELECT qty" + " + qty".repeat(390) + " FROM orders WHERE id = 1")).containsExactly("782");
        assertThat(shop.rows(nested(90, "SELECT * FROM (", "SELECT MAX(id) FROM orders", ")"))).containsExactly("4");
    }

    @Test
    void deeperNestingIsRefused() {
        assertThat(shop.error("SELECT " + nested(100_000, "(", "1", ")")))
                .startsWith("Brackets are nested more than 200");
        assertThat(shop.error("SELECT " + series(700, "(SELECT #)", ", "))).contains("more than 600 in a row");
        assertThat(shop.error("SELECT 1" + " + 1".repeat(2000))).startsWith("The query is nested more than 400");
        assertThat(shop.error("SELECT " + nested(2000, "CASE WHEN TRUE THEN ", "1", " END")))
                .contains("nested more than");
    }

    @Test
    void aShortTextThatStandsForAHugePlanIsRefused() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(i -> "t%d AS (SELECT * FROM t%d UNION ALL SELECT * FROM t%d)".formatted(i + 1, i, i))
                .collect(Collectors.joining(", ", "WITH t0 AS (SELECT 1 AS n), ", " SELECT * FROM t40"));

        assertThat(shop.error(doubling)).contains("expands to more than");
        assertThat(shop.error("SELECT " + nested(60, "NULLIF(", "qty", ", id)") + " FROM orders")).contains("terms");
        assertThat(shop.error("SELECT " + nested(60, "CASE ", "1", " WHEN 1 THEN 2 WHEN 2 THEN 1 END")))
                .contains("expands to");
        assertThat(shop.error(nested(40, "SELECT id FROM people WHERE id NOT IN (", "SELECT 1", ")")))
                .contains("expands to");
        assertThat(shop.error("SELECT 1 FROM orders GROUP BY CUBE(" + series(40, "id + #", ", ") + ")"))
                .contains("grouping sets");
    }

    @Test
    void oversizedTextIsRefused() {
        assertThat(shop.error("SELECT 1" + " ".repeat(17 << 20))).contains("the limit is 16777216");
        assertThat(shop.error("SELECT " + series(60_000, "id", ", ") + " FROM orders"))
                .contains("more than 100000 tokens");
    }

    @Test
    void planningStopsWhenTheQueryDoes() {
        String sql = "SELECT " + series(10_000, "ABS(id + #)", ", ") + " FROM orders";
        RowanException reason = RowanException.invalid("Stopped");
        SqlStatement statement = new SqlStatement(sql, List.of(), Map.of());

        assertThatThrownBy(() -> shop.planner().plan(statement, shop, () -> {
            throw reason;
        })).isSameAs(reason);
    }
}
