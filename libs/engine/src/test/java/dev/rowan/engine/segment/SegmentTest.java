package dev.rowan.engine.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.testing.StoredTable;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SegmentTest {
    private static final List<DataType> TYPES = List.of(
            DataType.LONG, DataType.LONG, DataType.LONG, DataType.DOUBLE, DataType.FLOAT, DataType.STRING,
            DataType.MULTI_STRING, DataType.arrayOf(DataType.LONG), DataType.arrayOf(DataType.arrayOf(DataType.DOUBLE)),
            DataType.JSON);

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyChoiceOfRowsReadsBackWhatWasWritten(int seed) {
        Random random = new Random(seed * 7919L);
        int size = List.of(1, 255, 2048, 2049, 5000).get(seed % 5);
        StoredTable table = StoredTable.random(folder.resolve("s"), TYPES, size, random);

        int first = random.nextInt(size);
        for (Rows rows : List.of(
                Rows.range(0, Math.min(size, 2048)),
                Rows.range(first, size - first),
                sample(size, 0.5, random),
                sample(size, 0.01, random))) {
            for (int column = 0; column < table.fields().size(); column++) {
                Field field = table.fields().get(column);
                Vector read = table.segment().column(field.name()).values().read(rows, new Scratch());
                List<Object> expected = IntStream.range(0, rows.count()).map(rows::get)
                        .mapToObj(table.columns().get(column)::get).toList();
                assertThat(IntStream.range(0, read.size()).mapToObj(read::get).toList())
                        .as("%s", field).isEqualTo(expected);
            }
        }
    }

    private static Rows sample(int size, double share, Random random) {
        int[] rows = IntStream.range(0, size).filter(_ -> random.nextDouble() < share).toArray();
        return Rows.of(rows, rows.length);
    }

    @Test
    void negativeZeroKeepsItsSign() {
        Segment segment = oneColumn(DataType.DOUBLE, List.of(-0.0, 1.25));

        assertThat(segment.column("c").values().read(Rows.range(0, 2), Scratch.HEAP).get(0)).isEqualTo(-0.0);
    }

    @Test
    void sumsOfPricesKeepEveryBitInUnderHalfTheSpace() throws IOException {
        List<Object> sums = IntStream.range(0, 10_000).<Object>mapToObj(row -> row / 100.0 + 0.1 + 19.99).toList();

        StoredColumn stored = oneColumn(DataType.DOUBLE, sums).column("c").values();

        for (int row = 0; row < sums.size(); row++) {
            assertThat(stored.read(Rows.range(row, 1), Scratch.HEAP).get(0)).isEqualTo(sums.get(row));
        }
        assertThat(Files.size(folder.resolve("s"))).isLessThan(sums.size() * Double.BYTES / 2);
    }

    @Test
    void aDictionaryIsDistinctAndInCodePointOrder() {
        Segment segment = oneColumn(DataType.STRING, List.of("🌳", "\uFFFD", "a\0", "a", "", "a", "a\0\0\0\0\0\0\0b"));

        Dictionary dictionary = ((StringColumn) segment.column("c").values()).dictionary();

        assertThat(IntStream.range(0, dictionary.size()).mapToObj(dictionary::get))
                .containsExactly(null, "", "a", "a\0", "a\0\0\0\0\0\0\0b", "\uFFFD", "🌳");
    }

    @Test
    void aFileThatIsCutShortAnywhereIsRefused() throws IOException {
        oneColumn(DataType.STRING, List.of("a", "b"));
        byte[] whole = Files.readAllBytes(folder.resolve("s"));

        for (int length = 0; length < whole.length; length++) {
            Path cut = Files.write(folder.resolve("cut" + length), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Segment.open(cut)).isInstanceOf(RowanException.class).hasMessageContaining("cut");
        }
    }

    @Test
    void aChangeToAnyByteIsNoticed() throws IOException {
        oneColumn(DataType.STRING, List.of("a", "b"));
        byte[] whole = Files.readAllBytes(folder.resolve("s"));

        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 0x10;
            Path file = Files.write(folder.resolve("changed" + at), changed);
            assertThatThrownBy(() -> {
                Segment segment = Segment.open(file);
                segment.fields().forEach(field -> segment.column(field.name()).values());
            }).as("byte %d", at).isInstanceOf(RowanException.class);
        }
    }

    @Test
    void aNewerFormatIsNamedAsSuch() throws IOException {
        oneColumn(DataType.LONG, List.of(1L));
        byte[] bytes = Files.readAllBytes(folder.resolve("s"));
        bytes[Long.BYTES] = 2;
        Path newer = Files.write(folder.resolve("newer"), bytes);

        assertThatThrownBy(() -> Segment.open(newer)).hasMessageContaining("format version 2");
    }

    @Test
    void rowsOutOfTimeOrderAreRefused() {
        assertThatThrownBy(() -> StoredTable.write(folder.resolve("s"), List.of(Field.TIME), List.of(List.of(2L, 1L))))
                .hasMessageContaining("out of order");
    }

    private Segment oneColumn(DataType type, List<Object> values) {
        List<List<Object>> columns = List.of(Collections.nCopies(values.size(), 0L), values);
        return StoredTable.write(folder.resolve("s"), List.of(Field.TIME, new Field("c", type)), columns).segment();
    }
}
