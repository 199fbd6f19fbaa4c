package dev.rowan.segments.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.task.PartRunner;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.time.Interval;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SplitLoadTest {
    private static final int FILES = 6;
    private static final int ROWS_PER_FILE = 50;

    @TempDir
    Path folder;

    private final Map<String, PartRunner> others = new LinkedHashMap<>();
    private Engine engine;
    private DeepStorage storage;
    private TestLoad load;

    @BeforeEach
    void writeFiles() throws IOException {
        engine = new Engine(folder.resolve("spill"));
        storage = new FolderStorage(folder.resolve("out/deep"));
        Files.createDirectories(folder.resolve("in"));
        for (int file = 0; file < FILES; file++) {
            write(file,
                    IntStream.range(0, ROWS_PER_FILE).mapToObj(row -> "{\"ts\": " + (100 + row) + ", \"c\": \"NO\"}"));
        }
        load = new TestLoad(folder.resolve("out"))
                .with("ioConfig/inputSource", "{'type': 'local', 'baseDir': '.', 'filter': '*'}")
                .with("dataSchema/dimensionsSpec/dimensions", "['country', 'absent']")
                .with("dataSchema/transformSpec/transforms",
                        "[{'name': 'country', 'expression': 'lookup(c, `countries`)'}]");
        others.put("second", host("in"));
        others.put("third", host("in"));
    }

    @AfterEach
    void stop() {
        engine.close();
    }

    private void write(int file, Stream<String> lines) throws IOException {
        Files.write(folder.resolve("in/" + file), lines.toList());
    }

    private void spoil(int file, int rows) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve("in/" + file));
        write(file, IntStream.range(0, lines.size())
                .mapToObj(i -> i < rows ? lines.get(i).replace("ts", "xx") : lines.get(i)));
    }

    /** A node that knows no lookups of its own. */
    private PartHost host(String root) {
        InputSources sources = new InputSources(List.of(folder.resolve(root)));
        return new PartHost(new BatchLoader(engine, storage, _ -> Optional.empty()), sources, engine);
    }

    private TestLoad run() {
        InputSources sources = new InputSources(List.of(folder.resolve("in")));
        return load.run((loader, task) -> {
            IndexSpec spec = IndexSpec.parse(task);
            Team team = new Team(host("in"), () -> others, 1);
            return loader.load(spec, task.toString(), sources.list(spec.source()), team, load.context);
        });
    }

    private void assertEveryRowIsStoredOnce() {
        assertThat(load.rows()).hasSize(FILES * ROWS_PER_FILE).allMatch(row -> row.get(1).equals("Norway"));
        assertThat(load.progress().processed()).isEqualTo(FILES * ROWS_PER_FILE);
        assertThat(load.progress().processedBytes()).isEqualTo(load.progress().totalBytes());
    }

    private void awaitFiles(int count) throws IOException {
        while (engine.runningCount() > 0 || !holds(count)) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    private boolean holds(int count) throws IOException {
        try {
            return load.storedFiles().size() == count;
        } catch (UncheckedIOException _) {
            return false;
        }
    }

    @Test
    void threeNodesMakeOneChangeWithTheLookupsThatTheTaskFound() {
        run();

        assertEveryRowIsStoredOnce();
        assertThat(load.segments()).hasSize(3);
        assertThat(load.leased).containsExactly(Interval.ETERNITY);
        assertThat(load.log).noneMatch(line -> line.contains("failed")).containsOnlyOnce(
                "Warning: no record has a value for [absent]");
    }

    @Test
    void aPartWhoseResultIsLostIsDoneAgainElsewhere() throws IOException {
        PartHost real = host("in");
        others.put("second", new PartRunner() {
            @Override
            public void start(PartRunner.Part part) {
                real.start(part);
            }

            @Override
            public Status status(String id) {
                Status status = real.status(id);
                if (status.result() != null) {
                    throw new UncheckedIOException(new IOException("the connection was reset"));
                }
                return status;
            }

            @Override
            public void discard(String id) {
                real.discard(id);
            }
        });
        run();

        assertEveryRowIsStoredOnce();
        assertThat(load.log).anyMatch(line -> line.contains("failed on second"));
        awaitFiles(3);
    }

    @Test
    void nodesThatCannotSeeTheSameFilesLeaveThemToTheTasksNode() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("other")).resolve("0"), "{\"ts\": 1}");
        others.put("second", host("other"));
        others.put("third", host("missing"));
        run();

        assertEveryRowIsStoredOnce();
    }

    @Test
    void theTaskFailsWhenNoNodeCanStoreAPart() {
        DeepStorage working = storage;
        storage = (DeepStorage) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DeepStorage.class}, (_, method, arguments) -> {
                    if (method.getName().equals("put")) {
                        throw new IOException("the disk is full");
                    }
                    return method.invoke(working, arguments);
                });
        others.replaceAll((_, _) -> host("in"));

        assertThatThrownBy(this::run).hasMessageContaining("No node is left to try");
    }

    @Test
    void aBadRowFailsTheTaskAtOnceAndLeavesNoFile() throws IOException {
        spoil(5, 1);
        Files.createDirectories(folder.resolve("out"));

        assertThatThrownBy(this::run).hasMessageContaining("5], line 1");
        assertThat(load.log).noneMatch(line -> line.contains("failed on"));
        awaitFiles(0);
    }

    @Test
    void badRowsAreToleratedByTheirSumOverAllParts() throws IOException {
        spoil(0, ROWS_PER_FILE);
        spoil(1, ROWS_PER_FILE);
        spoil(5, 1);

        load.with("tuningConfig/maxParseExceptions", "100");
        assertThatThrownBy(this::run).hasMessageContaining("than the 100");
        load.with("tuningConfig/maxParseExceptions", "101");
        assertThat(run().progress().unparseable()).isEqualTo(101);
        assertThat(load.rows()).hasSize(FILES * ROWS_PER_FILE - 101);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'type': 'hashed'}", "{'type': 'single_dim', 'partitionDimension': 'country'}"})
    void perfectRollupStaysOnOneNode(String partitionsSpec) {
        load.with("tuningConfig/partitionsSpec", partitionsSpec).with("dataSchema/granularitySpec/rollup", "true");

        assertThat(run().rows()).hasSize(ROWS_PER_FILE);
    }

    @Test
    void aPartThatNobodyAsksAfterDeletesItsFilesUnlessTheyWereHandedOver() {
        List<String> deleted = new ArrayList<>();
        for (String name : List.of("forgotten", "handed over")) {
            RunningPart part = new RunningPart(engine.start());
            part.onRollback(() -> deleted.add(name));
            part.run(() -> new PartRunner.Written(List.of(), Set.of()));
            if (name.equals("handed over")) {
                part.status();
            }
            assertThat(part.lapse(Duration.ofNanos(-1))).isTrue();
        }
        assertThat(deleted).containsExactly("forgotten");
    }
}
