package dev.rowan.engine.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.testing.PlanTester;
import dev.rowan.engine.testing.RandomRows;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchCodecTest {
    @TempDir
    Path folder;

    @Test
    void batchesOfAnyTypesAndSizeSurviveARoundTrip() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            RandomRows values = new RandomRows(random);
            List<DataType> types = values.types(random.nextInt(5));
            List<List<Object>> rows = values.rows(types, seed % 10 == 0 ? 0 : random.nextInt(3000));
            BatchCodec codec = new BatchCodec(types);

            assertThat(TestRows.rows(codec.decode(codec.encode(TestRows.batch(types, rows))))).isEqualTo(rows);
        }
    }

    @Test
    void sketchesAndNestedListsSurviveARoundTrip() {
        List<DataType> types = List.of(DataType.sketch("theta"), DataType.arrayOf(DataType.arrayOf(DataType.STRING)));
        List<Object> lists = Arrays.asList(List.of("a", "b"), null, List.of());
        BatchCodec codec = new BatchCodec(types);

        Batch decoded = codec.decode(codec.encode(TestRows.batch(types, List.of(TestRows.row(new byte[] {1}, lists)))));

        assertThat(decoded.row(0)).containsExactly(new byte[] {1}, lists);
    }

    @Test
    void stringsCarryOnlyTheEntriesThatTheyUse() {
        HeapDictionary dictionary = new HeapDictionary();
        IntStream.range(0, 10_000).forEach(number -> dictionary.add("entry " + number));
        Vector strings = new StringVector(new int[] {9000, 0, 5, 9000}, dictionary, 4);
        BatchCodec codec = new BatchCodec(List.of(DataType.STRING));

        StringVector decoded = (StringVector) codec.decode(codec.encode(Batch.of(List.of(strings), 4, Scratch.HEAP)))
                .column(0);

        assertThat(decoded.dictionary().size()).isEqualTo(3);
        assertThat(IntStream.range(0, 4).mapToObj(decoded::get))
                .containsExactly("entry 8999", null, "entry 4", "entry 8999");
    }

    @Test
    void aSpillFileGivesBackWhatSeveralThreadsWrote() {
        List<DataType> types = List.of(DataType.LONG);
        new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0).run(execution -> {
            SpillFile file = new SpillFile(execution, types);
            long[] positions =
                    IntStream.range(0, 20).parallel().mapToLong(index -> file.write(numbers(index))).toArray();

            for (int index = 0; index < positions.length; index++) {
                assertThat(((LongVector) file.read(positions[index]).column(0)).values())
                        .isEqualTo(((LongVector) numbers(index).column(0)).values());
            }
        });
    }

    private static Batch numbers(int seed) {
        long[] values = new Random(seed).longs(seed * 10_000L).toArray();
        return Batch.of(List.of(new LongVector(values, null, values.length)), values.length, Scratch.HEAP);
    }
}
