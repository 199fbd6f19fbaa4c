package dev.rowan.segments.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.vector.HeapDictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DictionaryMergerTest {
    @ParameterizedTest
    @CsvSource({"10, 1000, 10", "1000, 1000, 500", "20000, 10, 100", "20000, 30000, 2000000000"})
    void everyRowKeepsItsString(int entries, int rows, int kinds) {
        Random random = new Random(rows);
        DictionaryMerger merger = new DictionaryMerger();
        int[] ids = new int[5 * rows];
        List<String> expected = new ArrayList<>();
        for (int from = 0; from < ids.length; from += rows) {
            HeapDictionary source = new HeapDictionary();
            random.ints(entries, 0, kinds).forEach(kind -> source.add("v" + kind));
            for (int row = from; row < from + rows; row++) {
                ids[row] = random.nextInt(source.size());
                expected.add(source.get(ids[row]));
            }
            merger.translate(source, ids, from, from + rows);
        }

        assertThat(Arrays.stream(ids).mapToObj(merger.dictionary()::get).toList()).isEqualTo(expected);
        assertThat(merger.dictionary().size()).isLessThanOrEqualTo(kinds + 1);
    }
}
