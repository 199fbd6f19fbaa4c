package dev.rowan.segments.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.time.Intervals;
import dev.rowan.planner.sql.SqlParameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementLoaderTest {
    private static final String SALES = """
            TABLE(INLINE(format => 'csv', data => ARRAY[
              '2026-01-01T10:00,oslo,ann,5', '2026-01-01T12:00,oslo,bob,2', '2026-01-01T11:00,oslo,ann,7',
              '2026-01-02T09:00,rome,cy,1'])) (ts VARCHAR, city VARCHAR, who VARCHAR, amount BIGINT)
            """;
    private static final String ALL_SALES = "SELECT TIME_PARSE(ts) AS __time, city, who, amount FROM " + SALES;
    private static final String FIRST_DAY = "WHERE TIME_IN_INTERVAL(__time, '2026-01-01/P1D') ";
    private static final String ROLLED_UP = """
            SET finalizeAggregations = FALSE;
            INSERT INTO rolled SELECT FLOOR(__time TO DAY) AS __time, COUNT(*) AS n, city, SUM(amount) AS total,
              LATEST(amount) AS newest, APPROX_COUNT_DISTINCT_DS_HLL(who) AS people,
              DS_QUANTILES_SKETCH(amount) AS sizes
            FROM sales %s GROUP BY 1, city PARTITIONED BY DAY
            """;

    @TempDir
    private Path folder;
    private Warehouse tables;

    @BeforeEach
    void loadSales() {
        tables = new Warehouse(folder, 4 << 20).write("INSERT INTO sales " + ALL_SALES + "PARTITIONED BY DAY");
    }

    @AfterEach
    void close() {
        tables.close();
    }

    @Test
    void anInsertAppendsWithoutALease() {
        assertThat(tables.leased).isEmpty();
        assertThat(tables.change.replaced()).isEmpty();
        assertThat(tables.change.added()).hasSize(2);
        assertThat(tables.fields("sales")).containsExactly("__time LONG", "city STRING", "who STRING", "amount LONG");
        assertThat(tables.query("SELECT amount FROM sales")).containsExactly("5", "7", "2", "1");
    }

    @Test
    void aReplaceReadsTheVersionThatItsLeaseWasGrantedAt() {
        tables.afterLease =
                () -> tables.write("INSERT INTO sales " + ALL_SALES + "WHERE who = 'bob' PARTITIONED BY DAY");
        tables.write("REPLACE INTO sales OVERWRITE " + FIRST_DAY
                + "SELECT * FROM sales " + FIRST_DAY + "AND who = ? PARTITIONED BY HOUR", text("bob"));

        assertThat(tables.leased).containsExactly(Intervals.parse("2026-01-01/P1D"))
                .isEqualTo(tables.change.replaced());
        assertThat(tables.query("SELECT who FROM sales")).containsExactly("bob", "bob", "cy");
        assertThat(tables.progress().processed()).isEqualTo(1);
    }

    @Test
    void aReplaceWithoutRowsDeletesUnlessThatLooksLikeAnAccident() throws IOException {
        String none = "REPLACE INTO sales OVERWRITE " + FIRST_DAY + "SELECT * FROM %s PARTITIONED BY DAY";
        Files.createFile(folder.resolve("empty.json"));

        assertThatThrownBy(() -> tables.write(none.formatted(file("empty.json", "json", "__time BIGINT"))))
                .hasMessageContaining("no bytes");
        assertThatThrownBy(() -> tables.write("SET failOnEmptyInsert = TRUE;" + none.formatted("sales WHERE FALSE")))
                .hasMessageContaining("no rows");
        assertThat(tables.write(none.formatted("sales WHERE FALSE")).query("SELECT who FROM sales"))
                .containsExactly("cy");
    }

    @Test
    void aRowWithoutAPlaceFailsTheWrite() throws IOException {
        assertThatThrownBy(
                () -> tables.write("REPLACE INTO t OVERWRITE " + FIRST_DAY + ALL_SALES + "PARTITIONED BY DAY"))
                .hasMessageContainingAll("rome", "[2026-01-02T09:00:00.000Z]", "outside the OVERWRITE range");
        assertThatThrownBy(() -> tables.write(
                "INSERT INTO t SELECT TIME_PARSE(city) AS __time, who FROM sales PARTITIONED BY DAY"))
                .hasMessageContaining("null [__time]");
        assertThatThrownBy(() -> tables.write(
                "INSERT INTO t SELECT 9000000000000000000 + amount AS __time FROM sales PARTITIONED BY ALL"))
                .hasMessageContaining("out of range");
        assertThat(tables.storedFiles()).isEqualTo(2);
    }

    @Test
    void everyRecordIsAccountedFor() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "1\n2\nthree\n4\n");
        String insert = "INSERT INTO t SELECT * FROM " + file("in.csv", "csv", "n BIGINT") + "WHERE n <> 2 "
                + "PARTITIONED BY ALL TIME";

        assertThatThrownBy(() -> tables.write(insert))
                .hasMessageContainingAll("line 3", "[three]", "context key maxParseExceptions");
        assertThat(tables.write("SET maxParseExceptions = -1;" + insert).progress())
                .extracting("processed", "thrownAway", "unparseable", "processedBytes")
                .containsExactly(2L, 1L, 1L, 12L);
        assertThat(tables.query("SELECT * FROM t")).containsExactly("0,1", "0,4");
    }

    @Test
    void aColumnThatNoRecordHasIsPointedOut() throws IOException {
        Files.writeString(folder.resolve("in.json"), "{\"city\": \"oslo\"}");

        tables.write("INSERT INTO t SELECT * FROM " + file("in.json", "json", "city VARCHAR, citty VARCHAR")
                + "PARTITIONED BY ALL");

        assertThat(tables.log).filteredOn(line -> line.startsWith("Warning")).singleElement().asString()
                .contains("[citty]");
    }

    @Test
    void listsAndNestedValuesKeepTheirShape() throws IOException {
        Files.writeString(folder.resolve("in.json"), """
                {"__time": "2026-01-01", "tags": "solo", "sizes": [1, 2], "extra": {"a": 1}, "f": 1.5}
                {"__time": "2026-01-02", "tags": ["b", "a"], "sizes": null}
                """);
        String input = file("in.json", "json",
                "__time TIMESTAMP, tags VARCHAR, sizes BIGINT ARRAY, extra TYPE('COMPLEX<json>'), f FLOAT");

        tables.write("INSERT INTO t SELECT *, MV_TO_ARRAY(tags) AS words, ARRAY[sizes] AS deep, NULL AS nothing FROM "
                + input + "PARTITIONED BY YEAR");

        assertThat(tables.fields("t")).contains("tags MULTI_STRING", "words ARRAY<STRING>", "f FLOAT");
        assertThat(tables.query("SELECT tags, sizes, extra, f, words, deep, nothing FROM t")).containsExactly(
                "[solo],[1, 2],{a=1},1.5,[solo],[[1, 2]],null", "[b, a],null,null,null,[b, a],[null],null");
        String again = "INSERT INTO t SELECT __time, words AS tags FROM t PARTITIONED BY YEAR";
        assertThatThrownBy(() -> tables.write(again)).hasMessageContaining("ARRAY_TO_MV");
        assertThat(tables.write("SET arrayIngestMode = 'mvd';" + again).fields("t")).contains("tags MULTI_STRING");
    }

    @Test
    void aListLateInTheInputLeavesNoFileOfTheFirstTry() throws IOException {
        Files.writeString(
                folder.resolve("in.json"), "{\"tags\": \"a\"}\n".repeat(60_000) + "{\"tags\": [\"a\", \"b\"]}");

        tables.write(
                "SET rowsPerSegment = 10000; INSERT INTO t SELECT * FROM " + file("in.json", "json", "tags VARCHAR")
                + "PARTITIONED BY ALL");

        assertThat(tables.query("SELECT tags, COUNT(*) FROM t GROUP BY 1 ORDER BY 1"))
                .containsExactly("a,60001", "b,1");
        assertThat(tables.storedFiles()).isEqualTo(2 + tables.change.added().size());
        assertThat(tables.progress().processed()).isEqualTo(60_001);
    }

    @Test
    void metricsStayMergeableThroughStatementsAndReindexing() {
        tables.write(ROLLED_UP.formatted("WHERE who = 'bob'")).write(ROLLED_UP.formatted("WHERE who <> 'bob'"));
        assertThat(tables.change.added().getFirst().schema().rollup()).isTrue();
        assertThat(tables.change.added().getFirst().schema().aggregators().values())
                .extracting(aggregator -> aggregator.get("type"))
                .containsExactly("longSum", "longSum", "longLast", "HLLSketchMerge", "quantilesDoublesSketch");

        tables.write("INSERT INTO copied SELECT * FROM rolled PARTITIONED BY MONTH");
        tables.reindex("""
                'dataSource': 'merged', 'granularitySpec': {'queryGranularity': 'day'}, 'metricsSpec': [
                  {'type': 'longSum', 'name': 'n', 'fieldName': 'n'},
                  {'type': 'longSum', 'name': 'total', 'fieldName': 'total'},
                  {'type': 'longLast', 'name': 'newest', 'fieldName': 'newest'},
                  {'type': 'HLLSketchMerge', 'name': 'people', 'fieldName': 'people'},
                  {'type': 'quantilesDoublesSketch', 'name': 'sizes', 'fieldName': 'sizes'}]
                """, "'dataSource': 'copied', 'interval': '2026/2027'");

        assertThat(tables.query("SELECT COUNT(*) FROM merged")).containsExactly("2");
        for (String table : List.of("rolled", "copied", "merged")) {
            assertThat(tables.query("""
                    SELECT city, SUM(n), SUM(total), LATEST(newest), APPROX_COUNT_DISTINCT_DS_HLL(people),
                      APPROX_QUANTILE_DS(sizes, 0.5)
                    FROM %s GROUP BY 1 ORDER BY 1
                    """.formatted(table))).as(table).containsExactly("oslo,3,14,2,2,5.0", "rome,1,1,1,1,1.0");
        }
        assertThatThrownBy(() -> tables.reindex("'dataSource': 'x'", "'dataSource': 'rolled', 'interval': '2026/2027'"))
                .hasMessageContaining("[people] holds sketches");
    }

    @Test
    void reindexingReadsOneIntervalThroughAFilterAtTheLeasesVersion() {
        tables.afterLease = () -> tables.write("INSERT INTO sales " + ALL_SALES + "PARTITIONED BY DAY");
        tables.reindex("'dataSource': 't', 'dimensionsSpec': {'useSchemaDiscovery': true}", """
                'dataSource': 'sales', 'interval': '2026-01-01T11/P7D',
                'filter': {'type': 'in', 'dimension': 'who', 'values': ['ann', 'cy']}
                """);

        assertThat(tables.fields("t")).isEqualTo(tables.fields("sales"));
        assertThat(tables.query("SELECT who, amount FROM t")).containsExactly("ann,7", "cy,1");
        assertThatThrownBy(() -> tables.reindex("'dataSource': 't'", "'dataSource': 'sails', 'interval': '2026/2027'"))
                .hasMessageContaining("[sails] does not exist");
    }

    @Test
    void aLargeInputIsJoinedGroupedAndClusteredInLittleMemory() throws IOException {
        int rows = 200_000;
        Random random = new Random(1);
        Files.write(folder.resolve("in.csv"), IntStream.range(0, rows)
                .mapToObj(row -> row + "," + (random.nextBoolean() ? "oslo" : "rome") + ",k" + row % 1000)
                .toList());
        String input = file("in.csv", "csv", "id BIGINT, city VARCHAR, k VARCHAR");

        tables.write("""
                SET rowsPerSegment = 30000;
                INSERT INTO t SELECT MILLIS_TO_TIMESTAMP(id * 1000) AS __time, e.id, e.k, s.total
                FROM %s e JOIN (SELECT city, SUM(amount) AS total FROM sales GROUP BY 1) s ON e.city = s.city
                PARTITIONED BY DAY CLUSTERED BY 3, "id"
                """.formatted(input));

        String totals = "SELECT k, COUNT(*), SUM(id) FROM %s GROUP BY 1 ORDER BY 1";
        assertThat(tables.query(totals.formatted("t"))).hasSize(1000).isEqualTo(tables.query(totals.formatted(input)));
        assertThat(tables.change.added()).allMatch(added -> added.segment().rows() <= 30_000);
        assertThat(tables.query("SELECT id FROM " + input + "LIMIT 2 OFFSET 150000"))
                .containsExactly("150000", "150001");
        assertThat(tables.query("SELECT COUNT(*) FROM " + input)).containsExactly("200000");
        assertThat(tables.query("SELECT id FROM " + input + "ORDER BY id DESC LIMIT 1")).containsExactly("199999");
    }

    private static String file(String name, String format, String columns) {
        return "TABLE(LOCALFILES(files => '%s', format => '%s')) EXTEND (%s) ".formatted(name, format, columns);
    }

    private static SqlParameter text(String value) {
        return new SqlParameter("VARCHAR", value);
    }
}
