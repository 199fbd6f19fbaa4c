package dev.rowan.planner.rollup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RollupCompilerTest {
    private static final Catalog CALLS = new DefinitionCatalog(
            "calls",
            List.of(Field.TIME, new Field("shop", DataType.STRING), new Field("caller", DataType.STRING),
                    new Field("ms", DataType.LONG), new Field("price", DataType.DOUBLE)),
            name -> Optional.of(Map.of("acme", "north")).filter(_ -> name.equals("regions")));

    private static RollupDefinition define(String sql) {
        return RollupCompiler.define(sql, "UTC", CALLS);
    }

    private static List<String> stored(String sql) {
        return RollupCompiler.compile(define(sql)).layout().fields().stream()
                .map(field -> field.name() + " " + field.type())
                .toList();
    }

    /** Tables that are already stored depend on these names and types. */
    @Test
    void theStoredColumnsKeepTheirNames() {
        assertThat(stored("""
                SELECT FLOOR(__time TO HOUR) AS __time, shop, COUNT(*) AS n, AVG(ms) AS mean, SUM(price) AS total,
                  STDDEV(ms) AS spread, MAX(ms) - MIN(ms) AS width, LATEST(price) AS newest,
                  COUNT(DISTINCT caller) AS callers, APPROX_COUNT_DISTINCT_DS_HLL(caller) AS about,
                  COUNT(*) FILTER (WHERE ms > 9) - COUNT(*) FILTER (WHERE ms < 2) AS gap
                FROM calls GROUP BY 1, 2, UPPER(caller) HAVING MAX(price) > 1""")).containsExactly(
                "__time LONG", "key.0.0:shop STRING", "key.0.0: STRING", "part LONG", "value.0.0:callers STRING",
                "rows LONG", "sum.0.0:mean LONG", "sum.0.1:mean LONG", "sum.0.2:mean LONG",
                "sum.0.0:total DOUBLE", "sum.0.1:total DOUBLE",
                "var_pop.0.0:spread DOUBLE", "var_pop.0.1:spread DOUBLE", "var_pop.0.2:spread DOUBLE",
                "max.0.0:width LONG", "min.0.0:width LONG", "last.0.0:newest DOUBLE", "last.0.1:newest LONG",
                "hll_sketch.0.0:about COMPLEX<HLLSketch>", "count.0.0:gap LONG", "count.1.0:gap LONG",
                "max.0.0: DOUBLE");
    }

    @Test
    void aggregatesThatShareAStateAreStoredOnce() {
        assertThat(stored("""
                SELECT COUNT(price) AS priced, SUM(price) AS total, AVG(price) AS mean, SUM(price) / COUNT(*) AS share,
                  COUNT(DISTINCT ms) AS kinds, SUM(DISTINCT ms) AS each_once FROM calls""")).containsExactly(
                "__time LONG", "part LONG", "value.0.0:kinds LONG", "rows LONG", "sum.0.0:priced DOUBLE",
                "sum.0.1:priced DOUBLE");
    }

    @Test
    void aDefinitionFixesItsLookupsAndIgnoresLayoutAndOtherColumns() {
        RollupDefinition definition =
                define("SELECT  LOOKUP(shop, 'regions') AS region, -- by area\n COUNT(*) AS n FROM calls GROUP BY 1");

        assertThat(RollupDefinition.parse(definition.toJson())).isEqualTo(new RollupDefinition(
                "SELECT LOOKUP(shop, 'regions') AS region, COUNT(*) AS n FROM calls GROUP BY 1", "calls", "UTC",
                List.of(Field.TIME, new Field("shop", DataType.STRING)), Map.of("regions", Map.of("acme", "north"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT shop, ROW_NUMBER() OVER (ORDER BY shop) AS n FROM calls GROUP BY 1 | window function ROW_NUMBER
            SELECT shop, SUM(COUNT(*)) OVER () AS n FROM calls GROUP BY 1 | window function SUM OVER
            SELECT shop, COUNT(*) AS n FROM calls GROUP BY 1 ORDER BY 2 LIMIT 3 | ORDER BY with LIMIT
            SELECT COUNT(*) AS n FROM (SELECT * FROM calls LIMIT 3) | LIMIT or OFFSET
            SELECT COUNT(*) AS n FROM calls WHERE __time > CURRENT_TIMESTAMP - INTERVAL '1' DAY | CURRENT_TIMESTAMP
            SELECT CURRENT_DATE AS d, COUNT(*) AS n FROM calls | CURRENT_DATE
            SELECT shop, COUNT(*) AS n FROM calls GROUP BY ROLLUP(shop) | GROUPING SETS
            SELECT COUNT(*) AS n FROM calls a JOIN calls b ON a.shop = b.caller | JOIN
            SELECT COUNT(*) AS n FROM calls WHERE ms > (SELECT AVG(ms) FROM calls) | subquery
            SELECT COUNT(*) AS n FROM calls RIGHT JOIN lookup.regions ON shop = k | RIGHT or FULL JOIN
            SELECT MAX(n) AS most FROM (SELECT COUNT(*) AS n FROM calls GROUP BY shop) | aggregate over another
            SELECT shop, ms FROM calls | needs a GROUP BY
            SELECT shop, COUNT(*) FROM calls GROUP BY 1 | Column 2 of the query has no name
            SELECT shop AS __time, COUNT(*) AS n FROM calls GROUP BY 1 | must be a TIMESTAMP
            SELECT SUM(amount) AS total FROM calls | amount
            SELECT COUNT(*) AS n FROM lookup.regions | must read a table
            DELETE FROM calls | must be a SELECT
            """)
    void whatCannotBeMaintainedIsRefusedByName(String sql, String construct) {
        assertThatThrownBy(() -> define(sql)).isInstanceOf(RowanException.class).hasMessageContaining(construct);
    }
}
