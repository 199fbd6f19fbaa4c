package dev.rowan.connectors.format;

import static dev.rowan.connectors.text.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.parquet.DuckFiles;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitSourceTest {
    private static final String PARQUET = "{'type': 'parquet'}";

    @TempDir
    Path folder;

    @Test
    void aColumnThatNoFileHasFailsTheLoadButOneThatSomeLackIsNull() {
        DuckFiles.write(folder.resolve("shop=7/a.parquet"), "SELECT 1 AS ts, 5 AS price");
        DuckFiles.write(folder.resolve("shop=7/b.parquet"), "SELECT 2 AS ts, 6 AS price, 'x' AS coupon");
        DuckFiles.write(folder.resolve("shop=7/c.parquet"), "SELECT 3 AS ts, 7 AS price");

        assertThat(Specs.readAll(folder, PARQUET, "coupon", "shop").rows())
                .containsExactly(row(1L, null, "7"), row(2L, "x", "7"), row(3L, null, "7"));
        assertThatThrownBy(() -> Specs.readAll(folder, PARQUET, "price", "cupon"))
                .isInstanceOf(RowanException.class)
                .hasMessageContainingAll("no column [cupon]", "The nearest is [coupon]");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 40})
    void portionsReadEachRowAndCountEachByteOnce(int portions) {
        DuckFiles.write(folder.resolve("a.parquet"), "SELECT range AS ts FROM range(20480)", "ROW_GROUP_SIZE 2048");
        DuckFiles.write(folder.resolve("b.parquet"), "SELECT range AS ts FROM range(20480, 20500)");
        IndexSpec spec = Specs.parse("{'type': 'local', 'baseDir': '.', 'filter': '*'}", PARQUET);
        List<InputFile> files = Specs.list(folder, spec);
        ReadSchema schema = new ReadSchema(new TimestampFormat(spec.schema().timestamp()), List.of(), _ -> null);
        long total = files.stream().mapToLong(InputFile::size).sum();
        Queue<Long> times = new ConcurrentLinkedQueue<>();
        long bytes = 0;

        try (Engine engine = new Engine(folder); Execution execution = engine.start()) {
            for (int part = 0; part < portions; part++) {
                Portion portion = new Portion(total * part / portions, total * (part + 1) / portions);
                RecordSource source = RecordSources.of(files, portion, spec.format(), schema);
                int before = times.size();
                source.read(execution, () -> records ->
                        Arrays.stream(records.times().values(), 0, records.size()).forEach(times::add));
                bytes += source.bytesRead();
                assertThat(times.size() - before).isLessThanOrEqualTo(20_500 / portions + 2 * 2048);
            }
        }

        assertThat(times.stream().sorted().toList()).isEqualTo(LongStream.range(0, 20_500).boxed().toList());
        assertThat(bytes).isEqualTo(total);
    }

    @Test
    void workersThatShareOneRowGroupKeepItsOrder() {
        DuckFiles.write(folder.resolve("a.parquet"), "SELECT range AS ts, 'v' || range AS v FROM range(50000)");

        assertThat(Specs.readAll(folder, PARQUET, "v").rows())
                .isEqualTo(LongStream.range(0, 50_000).mapToObj(i -> row(i, "v" + i)).toList());
    }
}
