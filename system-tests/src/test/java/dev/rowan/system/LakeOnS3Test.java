package dev.rowan.system;

import static dev.rowan.connectors.delta.DeltaWriter.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.delta.DeltaWriter;
import dev.rowan.connectors.parquet.DuckFiles;
import dev.rowan.connectors.remote.S3Account;
import dev.rowan.connectors.remote.S3Folder;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.DiskCache;
import dev.rowan.connectors.storage.S3Storage;
import dev.rowan.contracts.spec.S3Location;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Settings;
import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.FaultyProxy;
import dev.rowan.system.testing.SeaweedFs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Input and deep storage on a real S3 server, behind a network that fails every other request. */
@Timeout(300)
class LakeOnS3Test {
    private static final int ROWS_PER_DAY = 80_000;
    private static final long CACHE_BYTES = 1 << 20;

    @TempDir private static Path folder;
    @AutoClose private static SeaweedFs s3;
    @AutoClose private static FaultyProxy network;
    @AutoClose private static RowanProcess process;
    private static RowanClient rowan;
    private static Map<String, String> settings;

    @BeforeAll
    static void start() throws IOException {
        s3 = new SeaweedFs(folder.resolve("s3"));
        network = new FaultyProxy(s3.port());
        settings = new HashMap<>(SeaweedFs.settings(network.url()));
        settings.put("ROWAN_SEGMENT_CACHE_MIB", String.valueOf(CACHE_BYTES >> 20));
        settings.put(Settings.PRACTICE, "false");
        process = RowanProcess.start(folder.resolve("home"), FreePorts.find(1).getFirst(), settings, "start");
        rowan = process.awaitReady().client();
    }

    @Test
    void theHourlyJobReplacesOneDayFromADeltaTable() throws IOException {
        int earlierSegments = s3.keys("segments/").size();
        Path table = folder.resolve("orders");
        DeltaWriter orders = new DeltaWriter(
                table, List.of(column("day", "date"), column("id", "long"), column("cents", "long")), "day");
        for (int day = 1; day <= 3; day++) {
            addFile(orders, day, "first", ROWS_PER_DAY, day);
        }
        orders.commit();
        s3.upload(table, "orders");
        for (int day = 1; day <= 3; day++) {
            replaceDay(day);
        }
        assertThat(centsByDay()).containsExactly("2026-03-01 80000", "2026-03-02 160000", "2026-03-03 240000");

        addFile(orders.delete("day=2026-03-02/first.parquet", 0, 5, 9), 2, "late", 10, 100);
        addFile(orders, 3, "late", 10, 100).commit();
        s3.upload(table, "orders");
        replaceDay(2);

        assertThat(centsByDay()).containsExactly("2026-03-01 80000", "2026-03-02 160994", "2026-03-03 240000");
        assertThat(s3.keys("segments/")).hasSize(earlierSegments + 4);
        assertThat(network.requests()).anyMatch(request -> request.startsWith("GET /lake/segments/"));
        assertThat(network.injected()).contains(FaultyProxy.Fault.values());
        try (Stream<Path> cached = Files.list(folder.resolve("home/segment-cache/copies"))) {
            assertThat(cached.mapToLong(file -> file.toFile().length()).sum()).isBetween(1L, CACHE_BYTES);
        }
    }

    @Test
    void aLargeFileIsStoredInPartsAndReadBackByAnotherNode() throws IOException {
        byte[] content = new byte[33 << 20];
        new Random(3).nextBytes(content);
        S3Folder objects = new S3Folder(new S3Account(settings), S3Location.parse("s3://lake/large"));
        DeepStorage writer = new S3Storage(objects, new DiskCache(folder.resolve("writer"), CACHE_BYTES));
        DeepStorage reader = new S3Storage(objects, new DiskCache(folder.resolve("reader"), Long.MAX_VALUE));

        writer.put("day/file", Files.write(writer.stagingPath("day/file"), content));

        assertThat(network.requests()).anyMatch(request -> request.contains("partNumber=3"));
        assertThat(Arrays.mismatch(Files.readAllBytes(reader.fetch("day/file", path -> path)), content)).isNegative();
        reader.delete("day/file");
        assertThat(s3.keys("large/")).isEmpty();
    }

    @Test
    void aSpecsOwnKeysAreUsedAndNeverShown() throws IOException {
        String wrongSecret = "dummy-wrong-secret";
        Files.writeString(Files.createDirectories(folder.resolve("csv")).resolve("a b+.csv"), "ts,v\n2026-01-01,1\n");
        s3.upload(folder.resolve("csv"), "csv");
        rowan.await(rowan.submit(csvSpec("s3://lake/csv/", SeaweedFs.SECRET)), () -> {});
        String task = rowan.submit(csvSpec("s3://lake/csv/", wrongSecret));

        assertThat(rowan.sql("SELECT v FROM \"text\"").at("/0/v").asString()).isEqualTo("1");
        assertThatThrownBy(() -> rowan.await(task, () -> {})).hasMessageContaining("HTTP 403");
        assertThat(rowan.get("/druid/indexer/v1/task/" + task) + rowan.log(task) + rowan.status(task)
                + rowan.report(task) + rowan.sql("SELECT * FROM sys.tasks") + rowan.get("/status/properties")
                + Files.readString(folder.resolve("home/log")))
                .contains("s3://lake/csv/")
                .doesNotContain(wrongSecret, SeaweedFs.KEY_ID, SeaweedFs.SECRET);
        assertThatThrownBy(() -> rowan.await(rowan.submit(csvSpec("s3://lake/segments/", SeaweedFs.SECRET)), () -> {}))
                .hasMessageContaining("Rowan's own storage");
    }

    @Test
    void aStatementReadsParquetThroughTheS3Function() throws IOException {
        DuckFiles.write(folder.resolve("parquet/a.parquet"), "SELECT range AS n FROM range(1000)");
        s3.upload(folder.resolve("parquet"), "parquet");

        JsonNode rows = rowan.sql("""
                SELECT SUM(n) AS total
                FROM TABLE(S3(prefixes => ARRAY['s3://lake/parquet/'], format => 'parquet')) (n BIGINT)""");

        assertThat(rows).hasToString("[{\"total\":499500}]");
    }

    /** The ids do not compress, so the three days together do not fit in the cache. */
    private static DeltaWriter addFile(DeltaWriter orders, int day, String name, int rows, int cents) {
        return orders.add("day=2026-03-0" + day + "/" + name + ".parquet", Map.of("day", "2026-03-0" + day),
                "SELECT (hash(range) >> 1)::BIGINT AS id, %d::BIGINT AS cents FROM range(%d)".formatted(cents, rows));
    }

    private static void replaceDay(int day) {
        rowan.await(rowan.submit("""
                {"type": "index_parallel", "spec": {
                  "ioConfig": {"type": "index_parallel", "dropExisting": true, "inputSource": {
                    "type": "delta", "tablePath": "s3://lake/orders",
                    "filter": {"type": "=", "column": "day", "value": "2026-03-0%1$d"}}},
                  "dataSchema": {
                    "dataSource": "orders",
                    "timestampSpec": {"column": "day", "format": "auto"},
                    "dimensionsSpec": {
                      "dimensions": [{"name": "id", "type": "long"}, {"name": "cents", "type": "long"}]},
                    "granularitySpec": {"rollup": false, "intervals": ["2026-03-0%1$d/P1D"]}}}}
                """.formatted(day)), () -> {});
    }

    private static List<String> centsByDay() {
        return rowan.sql("SELECT TIME_FORMAT(__time, 'yyyy-MM-dd') d, SUM(cents) c FROM orders GROUP BY 1 ORDER BY 1")
                .valueStream()
                .map(row -> row.path("d").asString() + " " + row.path("c").asLong())
                .toList();
    }

    private static String csvSpec(String prefix, String secret) {
        return """
                {"type": "index_parallel", "spec": {
                  "ioConfig": {"type": "index_parallel", "inputFormat": {"type": "csv", "findColumnsFromHeader": true},
                    "inputSource": {"type": "s3", "prefixes": ["%s"],
                      "properties": {"accessKeyId": "%s", "secretAccessKey": "%s"}}},
                  "dataSchema": {"dataSource": "text", "timestampSpec": {"column": "ts"}, "dimensionsSpec": {}}}}
                """.formatted(prefix, SeaweedFs.KEY_ID, secret);
    }
}
