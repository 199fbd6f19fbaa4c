package dev.rowan.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortedEntriesTest {
    private static final List<String> PARTS = List.of("a", "b", "\0", "é", "https://www.example.com/", "aaaaa");

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 40, 1000, 70_000})
    void ranksFollowTheOrderOfTheStringsAndRepeatsShareOne(int count) {
        Random random = new Random(count);
        HeapDictionary dictionary = new HeapDictionary();
        int[] ids = new int[count];
        Arrays.setAll(ids, _ -> dictionary.add(random.nextInt(50) == 0 ? null
                : random.ints(random.nextInt(9), 0, PARTS.size()).mapToObj(PARTS::get).collect(Collectors.joining())));
        StringVector strings = new StringVector(ids, dictionary, count);

        SortedEntries sorted = SortedEntries.of(strings);

        List<String> entries = Arrays.stream(sorted.ids()).mapToObj(dictionary::get).toList();
        List<String> values = Arrays.stream(ids).mapToObj(dictionary::get).toList();
        assertThat(entries.subList(1, entries.size()))
                .isEqualTo(values.stream().filter(Objects::nonNull).distinct().sorted().toList());
        assertThat(Arrays.stream(sorted.ranks()).mapToObj(entries::get).toList()).isEqualTo(values);
    }
}
