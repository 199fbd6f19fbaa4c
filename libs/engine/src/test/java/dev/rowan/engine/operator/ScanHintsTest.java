package dev.rowan.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.testing.PlanTester;
import dev.rowan.engine.testing.StoredTable;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What operators tell the scans below them must never change an answer. */
class ScanHintsTest {
    private static final List<DataType> TYPES = List.of(DataType.LONG, DataType.STRING);

    @TempDir
    Path folder;

    private final List<List<Object>> rows = new ArrayList<>();
    private PlanTester tester;
    private Plan reordered;

    /** Three segments that overlap in time, read with the time as the last column. */
    @BeforeEach
    void storeSegments() {
        Random random = new Random(1);
        List<StoredTable> tables = IntStream.range(0, 3)
                .mapToObj(index -> StoredTable.random(folder.resolve("segment" + index), TYPES, 6000, random))
                .toList();
        for (StoredTable table : tables) {
            IntStream.range(0, 6000).forEach(row -> rows.add(table.row(row).reversed()));
        }
        tester = new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0);
        tester.addTable(
                "events",
                tables.stream().map(table -> new SegmentSlice(table.segment(), List.of(Interval.ETERNITY))).toList());
        Plan scan = new Plan.Scan("events", tables.getFirst().fields(), Expr.Literal.TRUE);
        reordered = new Plan.Project(scan, scan.columns().reversed());
    }

    @Test
    void topNByTimeAgreesWithSortingAllRows() {
        Plan filtered = new Plan.Filter(reordered, Functions.call("notnull", reordered.columns().get(1)));
        for (int limit : new int[] {1, 20, 2500, 20_000}) {
            for (boolean descending : new boolean[] {false, true}) {
                List<SortKey> keys = List.of(SortKey.of(2, descending), SortKey.of(0, false), SortKey.of(1, true));

                assertThat(tester.rows(new Plan.Sort(filtered, keys, limit)))
                        .isEqualTo(rows.stream()
                                .filter(row -> row.get(1) != null)
                                .sorted(TestRows.order(keys))
                                .limit(limit)
                                .toList());
            }
        }
    }

    @Test
    void aJoinWithFewKeysKeepsExactlyTheRowsThatHaveThem() {
        for (int seed = 0; seed < 12; seed++) {
            int column = seed % 3;
            Expr key = reordered.columns().get(column);
            List<Object> wanted = new Random(seed)
                    .ints(seed / 3, 0, rows.size())
                    .mapToObj(row -> rows.get(row).get(column))
                    .toList();
            Plan right = tester.input(
                    List.of(key.type()),
                    Stream.concat(wanted.stream(), Stream.of((Object) null)).map(TestRows::row).toList());
            List<Plan.JoinKey> keys = List.of(new Plan.JoinKey(key, right.columns().getFirst(), false));

            assertThat(tester.rows(new Plan.Join(Plan.JoinKind.SEMI, reordered, right, keys, Expr.Literal.TRUE)))
                    .isEqualTo(rows.stream()
                            .filter(row -> row.get(column) != null && wanted.contains(row.get(column)))
                            .toList());
        }
    }

    @Test
    void aJoinWithOneRowKeepsTheRowsThatPassWithItsValue() {
        for (int seed = 0; seed < 12; seed++) {
            int column = seed % 3;
            Object bound = seed == 1 ? null : rows.get(new Random(seed).nextInt(rows.size())).get(column);
            Expr value = reordered.columns().get(column);
            Plan right = tester.input(List.of(value.type()), List.of(TestRows.row(bound)));
            Expr above = Functions.call("<", new Expr.Column(3, value.type()), value);

            assertThat(tester.rows(new Plan.Join(Plan.JoinKind.INNER, reordered, right, List.of(), above)))
                    .isEqualTo(rows.stream()
                            .filter(row -> bound != null && row.get(column) != null
                                    && ValueOrder.compare(bound, row.get(column)) < 0)
                            .map(row -> Stream.concat(row.stream(), Stream.of(bound)).toList())
                            .toList());
        }
    }
}
