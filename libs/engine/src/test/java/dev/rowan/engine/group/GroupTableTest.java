package dev.rowan.engine.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.segment.Rows;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.StringColumn;
import dev.rowan.engine.testing.StoredTable;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GroupTableTest {
    private static final List<DataType> STRING_AND_LONG = List.of(DataType.STRING, DataType.LONG);

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    /** Stored strings are translated to a merged dictionary, which the table gives up when other strings come. */
    @ParameterizedTest
    @MethodSource("seeds")
    void groupsKeepTheirNumbersWhateverTheirStringsComeFrom(int seed) {
        Random random = new Random(seed * 7919L);
        List<DataType> types = STRING_AND_LONG.subList(0, 1 + seed % 2);
        GroupTable table = new GroupTable(types);
        Map<List<Object>, Integer> expected = new HashMap<>();
        List<Batch> batches = new ArrayList<>();

        for (int round = 0; round < 5; round++) {
            List<Object> strings = random.ints(2000, 0, 3000).<Object>mapToObj(n -> n < 9 ? null : "s" + n).toList();
            int nullShare = round > seed % 5 ? 7 : Integer.MAX_VALUE;
            List<Object> longs =
                    random.longs(2000, 1, 50).<Object>mapToObj(n -> n % nullShare == 0 ? null : n << (seed * 4))
                    .toList();
            Vector text = round == seed % 6 ? Vector.of(DataType.STRING, strings) : stored(strings, round);
            Batch keys = Batch.of(
                    List.of(text, Vector.of(DataType.LONG, longs)).subList(0, types.size()), 2000, new Scratch());
            int[] groups = new int[keys.size()];
            table.add(keys, groups);
            batches.add(keys);

            for (int row = 0; row < keys.size(); row++) {
                int group = groups[row];
                assertThat(expected.computeIfAbsent(keys.row(row), _ -> group)).isEqualTo(group);
            }
        }

        assertThat(table.size()).isEqualTo(expected.size());
        Batch all = Batch.lazy(
                types.size(), table.size(), Scratch.HEAP, key -> table.key(key, 0, table.size(), Scratch.HEAP));
        assertThat(IntStream.range(0, all.size())).allMatch(group -> expected.get(all.row(group)).equals(group));
        for (Batch keys : batches) {
            int[] groups = new int[keys.size()];
            table.finder().find(keys, groups);
            assertThat(IntStream.range(0, keys.size())).allMatch(row -> expected.get(keys.row(row)) == groups[row]);
        }
    }

    /** The numbers drift down or up, and at last one is far away or null, so the table changes its index. */
    @ParameterizedTest
    @MethodSource("seeds")
    void numbersKeepTheirGroupsWhileTheirRangeGrows(int seed) {
        Random random = new Random(seed);
        long centre = new long[] {0, -70_000, 1L << 50}[seed % 3];
        GroupTable table = new GroupTable(List.of(DataType.LONG));
        Map<Long, Integer> expected = new HashMap<>();
        int[] groups = new int[2000];

        for (int round = 0; round < 12; round++) {
            long low = centre + round * (seed % 2 == 0 ? 9000L : -9000L);
            Long[] values = random.longs(groups.length, low, low + 30_000).boxed().toArray(Long[]::new);
            if (round == 10) {
                assertThat(table.indexesNumbers()).isTrue();
                int[] found = new int[4];
                Long known = expected.keySet().iterator().next();
                table.finder().find(longs(known, null, known + (1L << 32), Long.MIN_VALUE), found);
                assertThat(found).containsExactly(expected.get(known), -1, -1, -1);
                values[5] = seed < 6 ? null : Long.valueOf(Long.MAX_VALUE);
            }
            table.add(longs(values), groups);
            for (int row = 0; row < groups.length; row++) {
                assertThat(groups[row]).isEqualTo(expected.computeIfAbsent(values[row], _ -> expected.size()));
            }
        }

        Vector keys = table.key(0, 0, table.size(), Scratch.HEAP);
        assertThat(IntStream.range(0, table.size())).allMatch(group -> expected.get(keys.get(group)).equals(group));
    }

    @Test
    void aFinderGivesNoGroupForAbsentKeysOrANullThatWasNeverAdded() {
        GroupTable table = new GroupTable(List.of(DataType.LONG));
        table.add(longs(0L, Long.MIN_VALUE), new int[2]);
        int[] groups = new int[4];

        table.finder().find(longs(Long.MIN_VALUE, null, 5L, 0L), groups);

        assertThat(groups).containsExactly(1, -1, -1, 0);
    }

    @Test
    void bothZerosAreOneGroupAndSoAreAllNaNs() {
        GroupTable table = new GroupTable(List.of(DataType.DOUBLE));
        Vector values = Vector.of(DataType.DOUBLE, List.of(0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1)));
        int[] groups = new int[4];

        table.add(Batch.of(List.of(values), 4, Scratch.HEAP), groups);

        assertThat(groups).containsExactly(0, 0, 1, 1);
    }

    private static Batch longs(Long... values) {
        return Batch.of(List.of(Vector.of(DataType.LONG, Arrays.asList(values))), values.length, Scratch.HEAP);
    }

    private Vector stored(List<Object> strings, int number) {
        List<Field> fields = List.of(Field.TIME, new Field("s", DataType.STRING));
        List<List<Object>> columns = List.of(Collections.nCopies(strings.size(), 0L), strings);
        Segment segment = StoredTable.write(folder.resolve("s" + number), fields, columns).segment();
        StringColumn column = (StringColumn) segment.column("s").values();
        column.belongsTo("grouped", "s");
        return column.read(Rows.range(0, strings.size()), Scratch.HEAP);
    }
}
