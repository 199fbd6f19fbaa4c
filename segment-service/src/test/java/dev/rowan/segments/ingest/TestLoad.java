package dev.rowan.segments.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One load into a folder, as a worker would run it. JSON is written with single quotes. */
final class TestLoad {
    static final Team ALONE = new Team(null, Map::of, 1);

    final List<Interval> leased = new ArrayList<>();
    final List<String> log = new ArrayList<>();
    TestTask context;
    TableChange change;
    long memoryBytes = 64 << 20;
    UnaryOperator<DeepStorage> storageFaults = UnaryOperator.identity();

    private final Path folder;
    private final JsonNode task = json("""
            {'type': 'index', 'spec': {
              'dataSchema': {'dataSource': 't', 'timestampSpec': {'column': 'ts'},
                'granularitySpec': {'rollup': false}},
              'ioConfig': {'inputSource': {'type': 'inline', 'data': '-'}, 'inputFormat': {'type': 'json'}}}}
            """);

    TestLoad(Path folder) {
        this.folder = folder;
    }

    static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"').replace('`', '\''));
    }

    /** Sets a part of the spec, by its path. A backquote stands for a single quote in an expression. */
    TestLoad with(String path, String value) {
        int slash = path.lastIndexOf('/');
        task.withObject("/spec/" + path.substring(0, slash)).set(path.substring(slash + 1), json(value));
        return this;
    }

    TestLoad run(String... records) {
        InputFile file = InputFile.of("in", String.join("\n", records).replace('\'', '"').getBytes(UTF_8));
        return run((loader, spec) ->
                loader.load(IndexSpec.parse(spec), spec.toString(), List.of(file), ALONE, context));
    }

    TestLoad run(BiFunction<BatchLoader, JsonNode, TableChange> loading) {
        DeepStorage storage = storageFaults.apply(new FolderStorage(folder.resolve("deep")));
        try (Engine engine = newEngine(memoryBytes); Execution started = engine.start()) {
            context = new TestTask(started, leased, log, () -> 0);
            BatchLoader loader = new BatchLoader(engine, storage,
                    name -> Optional.of(Map.of("NO", "Norway")).filter(_ -> name.equals("countries")));
            change = loading.apply(loader, task);
        } catch (RuntimeException e) {
            context.rollBack();
            throw e;
        }
        return this;
    }

    TaskProgress progress() {
        return context.progress();
    }

    List<SegmentRef> segments() {
        return change.added().stream().map(NewSegment::segment).toList();
    }

    List<String> fields() {
        return change.added().getLast().schema().fields().stream().map(field -> field.name() + " " + field.type())
                .toList();
    }

    List<List<Object>> rows() {
        return change.added().stream().flatMap(added -> rows(added).stream()).toList();
    }

    List<List<Object>> rows(NewSegment added) {
        Segment segment = Segment.open(folder.resolve("deep").resolve(added.segment().storageKey()));
        List<Field> fields = added.schema().fields();
        assertThat(segment.fields()).isEqualTo(fields);
        List<List<Object>> rows = new ArrayList<>();
        try (Engine engine = newEngine(64 << 20); Execution scan = engine.start()) {
            List<SegmentSlice> slices = List.of(new SegmentSlice(segment, added.segment().visible()));
            scan.stream(TableScan.open(new Plan.Scan("t", fields, Expr.Literal.TRUE), slices, scan), batch -> {
                IntStream.range(0, batch.size()).forEach(row -> rows.add(batch.row(row)));
                return true;
            });
        }
        assertThat(rows).hasSize((int) added.segment().rows());
        assertThat(rows.getFirst().getFirst()).isEqualTo(added.segment().minTime());
        assertThat(rows.getLast().getFirst()).isEqualTo(added.segment().maxTime());
        return rows;
    }

    List<Path> storedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private Engine newEngine(long bytes) {
        return new Engine(folder.resolve("spill"), 3, new MemoryBudget(bytes, Long.MAX_VALUE), Batch.MAX_ROWS);
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }
}
