package dev.rowan.segments.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.format.Portion;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.service.Idle;
import dev.rowan.service.Settings;
import dev.rowan.service.WarmUp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.json.JsonMapper;

/** Loads made-up records while the node is idle, and throws them away, so that real loads run compiled code. */
@Component
final class LoadPractice implements WarmUp, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LoadPractice.class);
    private static final int ROUNDS = 10;
    private static final int ROWS = 100_000;
    private static final long MIN_HEAP_BYTES = 1L << 30;
    private static final List<String> FIELDS =
            List.of("time", "account", "kind", "item_name", "source", "visitor_number", "steps", "price");
    private static final String SPEC = """
            {"type": "index", "spec": {
              "dataSchema": {"dataSource": "practice", "timestampSpec": {"column": "time", "format": "millis"}, %s},
              "ioConfig": {"inputSource": {"type": "inline", "data": "-"}, "inputFormat": %s}}}""";
    private static final String RAW = """
            "granularitySpec": {"rollup": false},
            "dimensionsSpec": {"dimensions": [{"name": "account", "type": "long"}, "kind", "item_name", "source",
              {"name": "visitor_number", "type": "long"}, {"name": "steps", "type": "long"},
              {"name": "price", "type": "double"}]}""";
    private static final String ROLLED_UP = """
            "granularitySpec": {"queryGranularity": "hour"},
            "dimensionsSpec": {"dimensions": ["kind", "source"]},
            "metricsSpec": [{"type": "count", "name": "n"}, {"type": "longMax", "name": "s", "fieldName": "steps"},
              {"type": "doubleSum", "name": "p", "fieldName": "price"}]""";
    private static final String CSV = "{\"type\": \"csv\", \"findColumnsFromHeader\": true}";
    private static final String JSON = "{\"type\": \"json\"}";

    private final boolean practises;
    private final Idle idle;
    private final Path folder;
    private final Thread thread = Thread.ofPlatform().daemon().name("rowan-load-practice").unstarted(this::practise);

    LoadPractice(Engine shared, Settings settings) {
        this.practises = settings.practises();
        this.idle = new Idle(shared);
        this.folder = settings.home().resolve("practice").resolve("load");
    }

    @Override
    public void warmUp() {
        if (practises && Runtime.getRuntime().maxMemory() >= MIN_HEAP_BYTES) {
            thread.start();
        }
    }

    private void practise() {
        try (Engine engine = new Engine(folder)) {
            idle.await();
            StringBuilder csv = new StringBuilder(String.join(",", FIELDS));
            StringBuilder json = new StringBuilder();
            SplittableRandom random = new SplittableRandom(1);
            for (int row = 0; row < ROWS; row++) {
                addRecord(record(row, random), csv, json);
            }
            InputFile csvFile = InputFile.of("csv", csv.toString().getBytes(UTF_8));
            InputFile jsonFile = InputFile.of("json", json.toString().getBytes(UTF_8));
            for (int round = 0; round < ROUNDS; round++) {
                load(engine, SPEC.formatted(RAW, CSV), csvFile);
                load(engine, SPEC.formatted(RAW, JSON), jsonFile);
                load(engine, SPEC.formatted(ROLLED_UP, JSON), jsonFile);
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("Stopped warming up for loads", e);
        } catch (InterruptedException _) {
            LOG.debug("Stopped warming up for loads");
        }
    }

    private static List<@Nullable Object> record(int row, SplittableRandom random) {
        IntUnaryOperator skewed = count -> (int) Math.pow(count, random.nextDouble());
        return Arrays.asList(
                1_800_000_000_000L + row * 2000L,
                skewed.applyAsInt(3000),
                "k" + skewed.applyAsInt(20),
                "/item/of/stock/" + Long.toHexString(skewed.applyAsInt(100_000) * 7919L),
                random.nextBoolean() ? null : "source-" + skewed.applyAsInt(30),
                random.nextLong(1L << 53),
                random.nextInt(-50, 2000),
                random.nextBoolean() ? null : random.nextInt(5000) / 100.0);
    }

    private static void addRecord(List<@Nullable Object> values, StringBuilder csv, StringBuilder json) {
        for (int field = 0; field < FIELDS.size(); field++) {
            Object value = values.get(field);
            String quote = value instanceof String ? "\"" : "";
            csv.append(field == 0 ? '\n' : ',').append(value == null ? "" : value);
            json.append(field == 0 ? "{\"" : ",\"").append(FIELDS.get(field)).append("\":");
            json.append(quote).append(value).append(quote);
        }
        json.append("}\n");
    }

    private void load(Engine engine, String spec, InputFile file) throws IOException, InterruptedException {
        idle.await();
        try (Execution execution = engine.start()) {
            BatchLoader loader = new BatchLoader(engine, new FolderStorage(folder), _ -> Optional.empty());
            IndexSpec parsed = IndexSpec.parse(JsonMapper.shared().readTree(spec));
            loader.writePart(parsed, List.of(file), Portion.ALL, Map.of(), new DetachedTask(execution));
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
