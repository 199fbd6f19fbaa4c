package dev.rowan.planner.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.spec.ExternalTable;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.Field;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class WritePlannerTest {
    private static final String ROWS = " SELECT TIMESTAMP '2026-01-01 00:00:00' AS __time, 'a' AS k, 1 AS n ";
    private static final Catalog EMPTY = new Catalog() {
        @Override
        public List<String> tableNames() {
            return List.of();
        }

        @Override
        public Optional<Table> table(String name) {
            return Optional.empty();
        }
    };
    private static final WritePlanner PLANNER = new WritePlanner();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hour | hour
            'DAY' | day
            'P3M' | quarter
            ALL TIME | all
            'ALL TIME' | all
            FLOOR(__time TO WEEK) | week
            TIME_FLOOR("__time", 'PT6H'); | six_hour
            """)
    void partitionedByTakesEachOfDruidsForms(String clause, String granularity) {
        assertThat(plan("INSERT INTO druid.t" + ROWS + "PARTITIONED BY " + clause).target())
                .isEqualTo(new WriteTarget("t", List.of(), Granularity.named(granularity)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            __time >= TIMESTAMP '2026-01-01' AND TIMESTAMP '2026-01-03' > "__time" | 2026-01-01/P2D
            NOT (__time < DATE '2026-01-01' OR __time >= DATE '2026-01-02') | 2026-01-01/P1D
            __time BETWEEN TIMESTAMP '2026-01-01' AND TIMESTAMP '2026-01-01 23:59:59.999' | 2026-01-01/P1D
            FLOOR(__time TO DAY) = CURRENT_DATE - INTERVAL '1' DAY | 2026-03-04/P1D
            (TIME_IN_INTERVAL(__time, '2026/P1D')) OR TIME_IN_INTERVAL(__time, '2027/P1D') | 2026/P1D 2027/P1D
            """)
    void overwriteTakesWhateverFoldsToRangesOfTime(String condition, String intervals) {
        assertThat(plan("REPLACE INTO t OVERWRITE WHERE " + condition + " (" + ROWS + ") PARTITIONED BY DAY").target())
                .extracting(WriteTarget::replaced)
                .isEqualTo(Stream.of(intervals.split(" ")).map(Intervals::parse).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INSERT INTO t # | must be followed by PARTITIONED BY
            INSERT INTO t # CLUSTERED BY k PARTITIONED BY DAY | must be followed by PARTITIONED BY
            INSERT INTO t # PARTITIONED BY FORTNIGHT | cannot be [FORTNIGHT]
            INSERT INTO t # PARTITIONED BY DAY LIMIT 1 | the end of the statement
            INSERT INTO t # PARTITIONED BY DAY CLUSTERED BY k DESC | descending
            INSERT INTO t # PARTITIONED BY DAY CLUSTERED BY 4 | [__time, k, n]
            INSERT INTO t (k) # PARTITIONED BY DAY | matched by name
            INSERT INTO "a/b" # PARTITIONED BY DAY | no slash
            INSERT INTO sys.t # PARTITIONED BY DAY | schema [druid]
            INSERT INTO t OVERWRITE ALL # PARTITIONED BY DAY | Use REPLACE
            INSERT INTO t #, 2 PARTITIONED BY DAY | Column 4 of the query has no name
            INSERT INTO t #, 2 AS k PARTITIONED BY DAY | [k] is repeated
            INSERT INTO t SELECT 1 AS n PARTITIONED BY DAY | no column [__time]
            INSERT INTO t SELECT 'noon' AS __time PARTITIONED BY DAY | must be a TIMESTAMP
            INSERT INTO t SELECT * FROM TABLE(EXTERN('{', '{}')) (k VARCHAR) PARTITIONED BY ALL | not valid JSON
            INSERT INTO t SELECT * FROM TABLE(INLINE(data => 'a', format => 'json')) PARTITIONED BY ALL | EXTEND
            INSERT INTO t SELECT * FROM TABLE(INLINE(dat => 'a')) (k VARCHAR) PARTITIONED BY ALL | mean [data]
            INSERT INTO t SELECT * FROM TABLE(INLINE(data => 'a')) (k BLOB) PARTITIONED BY ALL | type [BLOB]
            REPLACE INTO t # PARTITIONED BY DAY | needs OVERWRITE
            REPLACE INTO t OVERWRITE WHERE k = 'a' # PARTITIONED BY DAY | 'k' not found
            REPLACE INTO t OVERWRITE WHERE TRUE LIMIT 1 # PARTITIONED BY DAY | only compare __time
            REPLACE INTO t OVERWRITE WHERE FALSE # PARTITIONED BY DAY | matches no time
            REPLACE INTO t OVERWRITE WHERE TIME_EXTRACT(__time, 'DOW') = 1 # PARTITIONED BY DAY | only compare __time
            REPLACE INTO t OVERWRITE WHERE __time >= DATE '2026-01-01' # PARTITIONED BY DAY | a start and an end
            REPLACE INTO t OVERWRITE WHERE TIME_IN_INTERVAL(__time, '2026/P1D') # PARTITIONED BY YEAR | not aligned
            REPLACE INTO t OVERWRITE WHERE TIME_IN_INTERVAL(__time, '2026/P1D') # PARTITIONED BY ALL | not aligned
            """)
    void aMistakeIsRefusedWithItsCauseAndPlace(String sql, String cause) {
        assertThatThrownBy(() -> plan(sql.replace("#", ROWS))).hasMessageContainingAll(cause, "(line [1], column [");
    }

    @Test
    void anErrorAfterTheClausesThatWereTakenOutKeepsItsPlace() {
        assertThatThrownBy(() -> plan("""
                REPLACE INTO t OVERWRITE ALL SELECT k FROM TABLE(EXTERN('{"type": "inline",
                  "data": "{}"}', '{"type": "json"}')) (k VARCHAR) WHERE absent PARTITIONED BY ALL
                """)).hasMessageEndingWith("(line [2], column [58])");
    }

    @Test
    void parametersReachEveryClauseAndOnlyUsedColumnsAreRead() {
        WritePlan plan = plan("""
                REPLACE INTO t OVERWRITE WHERE TIME_IN_INTERVAL(__time, ?)
                SELECT __time, ? AS batch
                FROM TABLE(LOCALFILES(baseDir => U&'\\00e5r', files => ?, format => 'csv', skipRows => 1))
                  (__time BIGINT, k VARCHAR, unused DOUBLE) AS e
                WHERE e.k = ? PARTITIONED BY ? CLUSTERED BY UPPER(batch)
                """,
                text("2026/P1D"), text("first"), new SqlParameter("ARRAY", List.of("a.csv")), text("x"), text("PT1H"));

        Plan.Scan scan = Plans.find(plan.rows(), Plan.Scan.class).getFirst();
        assertThat(plan.target())
                .isEqualTo(new WriteTarget("t", List.of(Intervals.parse("2026/P1D")), Granularity.HOUR));
        assertThat(plan.partitioning()).isEqualTo(Partitioning.range(List.of("batch"), 3_000_000));
        assertThat(scan.fields()).extracting(Field::name).containsExactly("__time", "k");
        assertThat(scan.filter()).isEqualTo(Functions.call("==", scan.columns().get(1), Expr.of("x")));
        assertThat(ExternalTable.of(scan).source())
                .isEqualTo(new InputSourceSpec.Local(null, "*", List.of("år/a.csv")));
    }

    @Test
    void anExplanationShowsNoSecretAndWritesNothing() {
        SqlStatement explain = new SqlStatement("""
                EXPLAIN PLAN FOR INSERT INTO t
                SELECT * FROM TABLE(HTTP(uris => 'https://example.com/a', userName => 'ann', password => 'opensesame',
                  format => 'json')) (k VARCHAR) PARTITIONED BY ALL
                """, List.of(), Map.of());

        assertThat(explain.writes()).isFalse();
        assertThat(new SqlPlanner(List.of(), Clock.systemUTC()).plan(explain, EMPTY).plan().toString())
                .contains("\"statementType\":\"INSERT\"")
                .doesNotContain("opensesame");
    }

    @Test
    void theFunctionForS3MakesANativeSource() {
        WritePlan plan = plan("""
                INSERT INTO t SELECT * FROM TABLE(S3(bucket => 'lake', paths => ARRAY['a', 'b'], accessKeyId => 'id',
                  secretAccessKey => 'key', format => 'parquet')) (k VARCHAR) PARTITIONED BY ALL
                """);

        assertThat(ExternalTable.of(Plans.find(plan.rows(), Plan.Scan.class).getFirst()).inputSource())
                .isEqualTo(JsonMapper.shared().readTree("""
                        {"type": "s3", "objects": [{"bucket": "lake", "path": "a"}, {"bucket": "lake", "path": "b"}],
                          "properties": {"accessKeyId": "id", "secretAccessKey": "key"}}
                        """));
    }

    private static WritePlan plan(String sql, SqlParameter... parameters) {
        SqlTask task = new SqlTask(sql, List.of(parameters), Map.of()).at(Instants.parse("2026-03-05T07:00"));
        return PLANNER.plan(task.statement(), EMPTY);
    }

    private static SqlParameter text(String value) {
        return new SqlParameter("VARCHAR", value);
    }
}
