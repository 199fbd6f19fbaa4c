package dev.rowan.segments.dedupe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.read.Column;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.Deduplication;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.segments.ingest.DetachedTask;
import dev.rowan.segments.ingest.Warehouse;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeduplicationTest {
    private static final String RAW = "'granularitySpec': {'rollup': false}";
    private static final String BY_ID = RAW + ", 'deduplicateBy': ['id']";
    private static final Deduplication RULE = new Deduplication(List.of("id"), 0);

    @TempDir
    private Path folder;
    private Warehouse tables;

    @BeforeEach
    void open() {
        tables = new Warehouse(folder, 500_000);
    }

    @AfterEach
    void close() {
        tables.close();
    }

    private long stored(String schema, String... records) {
        return tables.load(schema, true, List.of(records)).progress().processed();
    }

    @Test
    void theFirstOfTheRepeatsInATimeChunkIsKept() {
        stored(BY_ID, "{'ts': 5, 'id': 7, 'v': 'first'}", "{'ts': 1, 'id': '7', 'v': 'repeat'}",
                "{'ts': '1970-01-02', 'id': 7, 'v': 'next day'}");

        assertThat(tables.leased).containsExactly(Interval.ETERNITY);
        assertThat(tables.query("SELECT id, v FROM t")).containsExactly("7,first", "7,next day");
    }

    @Test
    void distinctIdsAreNeverTakenForEachOther() {
        assertThat(stored(RAW + ", 'deduplicateBy': ['a', 'b']",
                "{'ts': 0, 'a': 'xy', 'b': 'z'}", "{'ts': 0, 'a': 'x', 'b': 'yz'}", "{'ts': 0, 'a': 'x'}",
                "{'ts': 0, 'b': 'x'}", "{'ts': 0, 'a': 'x', 'b': ''}", "{'ts': 0}", "{'ts': 0}",
                "{'ts': 0, 'a': 18446744073709551614}", "{'ts': 0, 'a': 18446744073709551615}")).isEqualTo(9);
    }

    @Test
    void anIdMayBeATransformOrTheTime() {
        String schema = RAW + """
                , 'deduplicateBy': ['__time', 'id'],
                'transformSpec': {'transforms': [{'type': 'expression', 'name': 'id', 'expression': 'lower(id)'}]}""";

        assertThat(stored(schema, "{'ts': 0, 'id': 'A'}", "{'ts': 0, 'id': 'a'}", "{'ts': 1, 'id': 'A'}")).isEqualTo(2);
        assertThat(tables.query("SELECT id FROM t")).containsExactly("a", "a");
    }

    @Test
    void rowsThatWereLoadedWithoutDeduplicationCountToo() {
        tables.write("INSERT INTO t SELECT MILLIS_TO_TIMESTAMP(9) AS __time, 7 AS id PARTITIONED BY MONTH");

        assertThat(stored(BY_ID, "{'ts': 0, 'id': '7'}", "{'ts': '1970-01-02', 'id': '7'}")).isEqualTo(1);
    }

    @Test
    void anIdIsForgottenAfterItsWindow() throws InterruptedException {
        String brief = BY_ID + ", 'deduplicateWindow': 'PT0.001S'";
        stored(brief, "{'ts': 0, 'id': 1}");
        stored(BY_ID + ", 'deduplicateWindow': 'P1D'", "{'ts': 0, 'id': 2}");
        Thread.sleep(2);

        assertThat(tables.compact("1970/1971").snapshot("t").ids()).extracting(SegmentRef::rows).containsExactly(1L);
        assertThat(stored(brief, "{'ts': 0, 'id': 1}", "{'ts': 0, 'id': 2}")).isEqualTo(1);
    }

    @Test
    void aLoadThatCouldNotBeExactIsRefused() {
        stored(BY_ID, "{'ts': 0, 'id': 1}");
        String hourly = "'granularitySpec': {'segmentGranularity': 'hour'}, 'deduplicateBy': ['id']";

        assertThatThrownBy(() -> stored(RAW + ", 'deduplicateBy': ['other']", "{'ts': 0}"))
                .hasMessageContaining("de-duplicated by [id]");
        assertThatThrownBy(() -> tables.load(hourly, false, List.of("{'ts': '1970-01-01T05', 'id': 1}")))
                .hasMessageContaining("only part of one");
        assertThatThrownBy(() -> stored(RAW + ", 'deduplicateWindow': 'P1D'", "{'ts': 0}"))
                .hasMessageContaining("needs deduplicateBy");
        assertThat(stored(hourly, "{'ts': '1970-01-01T05', 'id': 1}")).isZero();
    }

    @Test
    void farMoreIdsThanFitInMemoryAgreeWithASet() {
        Random random = new Random(1);
        Set<Long> seen = new HashSet<>();
        for (int commit = 0; commit < 3; commit++) {
            try (Execution execution = tables.engine.start()) {
                Deduplicator repeats = new Deduplicator(newest(), execution);
                for (int batch = 0; batch < 100; batch++) {
                    long[] ids = random.longs(random.nextInt(1000), 0, 150_000).toArray();
                    int[] fresh = IntStream.range(0, ids.length).filter(row -> seen.add(ids[row])).toArray();
                    assertThat(admit(repeats, ids)).isEqualTo(fresh);
                }
                commit(repeats, execution);
            }
            if (commit == 1) {
                tables.compact("1970/1971");
            }
        }
        assertThat(tables.snapshot("t").ids().stream().mapToLong(SegmentRef::rows).sum()).isEqualTo(seen.size());
    }

    @Test
    void aStreamKnowsItsUncommittedIdsAndLearnsWhenAnotherWriterTookOne() {
        try (Execution execution = tables.engine.start()) {
            Deduplicator first = new Deduplicator(newest(), execution);
            admit(first, 1, 2);
            Deduplicator second = first.next(execution);
            assertThat(admit(second, 2, 3)).containsExactly(1);

            commit(first, execution);
            first.markCommitted();
            stored(BY_ID, "{'ts': 0, 'id': 4}");
            assertThat(second.rebase(newest())).isTrue();
            assertThat(admit(second, 1, 4, 5)).containsExactly(2);

            stored(BY_ID, "{'ts': 0, 'id': 5}");
            assertThat(second.rebase(newest())).isFalse();
        }
    }

    private StoredIds newest() {
        return new StoredIds(RULE, Granularity.DAY, tables.snapshot("t"), List.of(), tables.segments);
    }

    private static int[] admit(Deduplicator repeats, long... ids) {
        return repeats.admit(
                new LongVector(new long[ids.length], null, ids.length),
                List.of(new Column(DataType.LONG, new LongVector(ids, null, ids.length))));
    }

    private void commit(Deduplicator repeats, Execution execution) {
        tables.catalog.apply(
                repeats.record(TableChange.none("t"), repeats.write("t", tables.store, new DetachedTask(execution))));
    }
}
