package dev.rowan.planner.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.function.Operand;
import dev.rowan.planner.sql.function.ScalarRoutines;
import dev.rowan.planner.sql.function.Session;
import dev.rowan.planner.sql.type.SqlType;
import dev.rowan.planner.testing.SqlTester;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCatalogTest {
    private static SqlTester shop;

    @BeforeAll
    static void load(@TempDir Path folder) {
        shop = Shop.in(folder);
    }

    @Test
    void everyScalarRoutineStandsForAFunctionThatTheEngineHas() {
        Session session = Session.of(Map.of(), shop, Clock.systemUTC());
        Operand column = new Operand(new Expr.Column(0, DataType.STRING), SqlType.VARCHAR);
        ScalarRoutines.all().forEach((name, routine) -> {
            List<Operand> operands = Collections.nCopies(routine.signature().kinds().size(), column);
            Throwable refusal = catchThrowable(() -> routine.lower(operands, session, List.of()));
            if (refusal != null) {
                assertThat(refusal).as(name)
                        .isInstanceOf(RowanException.class)
                        .hasMessageNotContaining("Unknown function");
            }
        });
    }

    @Test
    void resultColumnsHaveNamesAndSqlTypes() {
        PlannedQuery query = shop.plan("SELECT __time, CAST(__time AS DATE) AS d, qty > 1, LENGTH(product) AS n, tags,"
                + " sizes, doc, qty + amount AS x FROM orders ORDER BY id");

        assertThat(query.columns())
                .extracting(column -> column.name() + " " + column.sqlType())
                .containsExactly(
                        "__time TIMESTAMP", "d DATE", "EXPR$2 BOOLEAN", "n INTEGER", "tags VARCHAR", "sizes ARRAY",
                        "doc OTHER", "x DOUBLE");
        assertThat(query.plan().types()).hasSize(8);
    }

    @Test
    void explainShowsTheOptimizedPlanAndItsTables() {
        assertThat(shop.rows("EXPLAIN PLAN FOR SELECT name FROM people WHERE id = 2"))
                .singleElement()
                .asString()
                .contains("Scan people", "== 2", "[{\"name\":\"people\",\"type\":\"DATASOURCE\"}]")
                .doesNotContain("uuid");
    }

    @Test
    void anUnknownTimeZoneNamesItsKey() {
        assertThat(shop.error("SET sqlTimeZone = 'Mars/Olympus'; SELECT 1")).contains("sqlTimeZone", "Mars/Olympus");
    }
}
