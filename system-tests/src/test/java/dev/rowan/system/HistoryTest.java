package dev.rowan.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.metadata.database.LocalPostgres;
import dev.rowan.service.FreePorts;
import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.SeaweedFs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Replacing, collecting and backing up, with real processes, files and databases. */
@Timeout(600)
class HistoryTest {
    private static final int DAYS = 30;
    private static final int REPLACES = Integer.getInteger("rowan.history.replaces", 22);
    private static final Map<String, String> EAGER =
            Map.of("ROWAN_WARM_UP", "false", "ROWAN_UPKEEP_PERIOD", "PT0.05S", "ROWAN_ORPHAN_AGE", "PT0.1S");

    @TempDir
    private Path folder;

    @Test
    void aReaderAndABackupSeeOnlyWholeVersionsOfAMonthThatIsReplacedAgainAndAgain() throws Exception {
        Path home = folder.resolve("home");
        Path backup = folder.resolve("backup");
        Set<Long> seen = new TreeSet<>();
        try (RowanProcess process = start(home, EAGER); ExecutorService threads = Executors.newFixedThreadPool(2)) {
            RowanClient rowan = process.client();
            IntStream.rangeClosed(0, 1).forEach(round -> replaceMonth(rowan, round));
            Future<?> writer = threads.submit(
                    () -> IntStream.rangeClosed(2, REPLACES).forEach(round -> replaceMonth(rowan, round)));
            Future<?> copier = threads.submit(() -> backUp(home, backup));
            while (!writer.isDone()) {
                seen.add(roundOf(rowan));
            }
            writer.get();
            copier.get();
            assertThat(seen).hasSizeGreaterThan(2);
            assertThat(roundOf(rowan)).isEqualTo(REPLACES);

            Path orphan = Files.writeString(home.resolve("segments").resolve(orphanKey(home)), "half a file");
            Path foreign = Files.writeString(home.resolve("segments/notes.segment"), "not Rowan's");
            killUnused(rowan);
            awaitUntil(() -> segmentFiles(home).size() == 2);
            assertThat(segmentFiles(home)).contains(foreign).doesNotContain(orphan);
            assertThat(roundOf(rowan)).isEqualTo(REPLACES);
        }

        try (RowanProcess restored = start(backup, EAGER)) {
            RowanClient rowan = restored.client();
            // The task that the backup caught runs again.
            awaitUntil(() -> rowan.sql("SELECT task_id FROM sys.tasks WHERE status = 'RUNNING'").isEmpty());
            long round = roundOf(rowan);
            rowan.post("/rowan/v1/tables/month_of_days/undo", "");
            assertThat(roundOf(rowan)).isEqualTo(round - 1);
        }
    }

    @Test
    void onS3AndPostgresGarbageGoesAndADumpBringsBackItsMoment() throws Exception {
        Path dump = folder.resolve("catalog.dump");
        try (SeaweedFs s3 = new SeaweedFs(folder.resolve("s3")); LocalPostgres postgres = LocalPostgres.start(folder)) {
            Map<String, String> settings = new HashMap<>(EAGER);
            settings.putAll(SeaweedFs.settings("http://127.0.0.1:" + s3.port()));
            settings.putAll(postgres.variables());
            try (RowanProcess process = start(folder.resolve("first"), settings)) {
                RowanClient rowan = process.client();
                replaceMonth(rowan, 3);
                replaceMonth(rowan, 4);
                Path orphan = folder.resolve("orphans").resolve("2020-01-01/" + UUID.randomUUID() + ".segment");
                Files.createDirectories(orphan.getParent());
                Files.writeString(orphan, "never committed");
                s3.upload(folder.resolve("orphans"), "segments");
                killUnused(rowan);
                awaitUntil(() -> s3.keys("segments/2").size() == 1);

                runPostgresTool(settings, "pg_dump", "--format=custom", "--file=" + dump);
                replaceMonth(rowan, 5);
            }
            runPostgresTool(settings, "pg_restore", "--clean", "--single-transaction", dump.toString());
            try (RowanProcess restored = start(folder.resolve("second"), settings)) {
                assertThat(roundOf(restored.client())).isEqualTo(4);
            }
        }
    }

    /** Every day gets the round's number, in days, weeks or a month by turns. */
    private static void replaceMonth(RowanClient rowan, int round) {
        String days = IntStream.range(0, DAYS).mapToObj(day -> "(" + day + ")").collect(Collectors.joining(", "));
        rowan.sql("""
                REPLACE INTO month_of_days OVERWRITE ALL
                SELECT TIME_SHIFT(TIMESTAMP '2026-06-01', 'P1D', d) AS __time, %d AS amount FROM (VALUES %s) t (d)
                PARTITIONED BY %s""".formatted(round, days, List.of("DAY", "MONTH", "'P1W'").get(round % 3)));
    }

    /** Fails unless all the days are there once, and of one round. */
    private static long roundOf(RowanClient rowan) {
        JsonNode row = rowan.sql("SELECT COUNT(*) n, SUM(amount) total, MAX(amount) most FROM month_of_days").get(0);
        assertThat(row.path("n").asInt()).isEqualTo(DAYS);
        assertThat(row.path("total").asLong()).isEqualTo(DAYS * row.path("most").asLong());
        return row.path("most").asLong();
    }

    private static void killUnused(RowanClient rowan) {
        rowan.await(rowan.submit("""
                {"type": "kill", "dataSource": "month_of_days", "interval": "2000/2100"}"""), () -> {});
    }

    /** As docs/backup.md says. */
    private static Path backUp(Path home, Path backup) throws IOException, SQLException {
        copyNewFiles(home, backup);
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + home.resolve("metadata.db"));
                Statement statement = database.createStatement()) {
            statement.execute("VACUUM INTO '" + backup.resolve("metadata.db") + "'");
        }
        copyNewFiles(home, backup);
        return backup;
    }

    private static void copyNewFiles(Path home, Path backup) throws IOException {
        for (Path file : segmentFiles(home)) {
            Path copy = backup.resolve(home.relativize(file));
            if (!file.toString().endsWith(".partial") && !Files.exists(copy)) {
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    private static List<Path> segmentFiles(Path home) throws IOException {
        Path root = home.resolve("segments");
        List<Path> files = new ArrayList<>();
        new FolderStorage(root).list((key, _) -> files.add(root.resolve(key)));
        files.removeIf(file -> !file.getFileName().toString().contains(".segment"));
        return files;
    }

    private static String orphanKey(Path home) throws IOException {
        return segmentFiles(home).getFirst().getParent().getFileName() + "/" + UUID.randomUUID() + ".segment.partial";
    }

    private static void runPostgresTool(Map<String, String> settings, String... command) throws Exception {
        ProcessBuilder tool = new ProcessBuilder(new ArrayList<>(List.of(command))).redirectErrorStream(true);
        tool.command().add(1, "--dbname=" + settings.get("ROWAN_DATABASE_URL").replace("jdbc:", ""));
        tool.environment().put("PGUSER", settings.get("ROWAN_DATABASE_USER"));
        tool.environment().put("PGPASSWORD", settings.get("ROWAN_DATABASE_PASSWORD"));
        Process process = tool.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private static RowanProcess start(Path home, Map<String, String> settings) throws IOException {
        return RowanProcess.start(home, FreePorts.find(1).getFirst(), settings, "start").awaitReady();
    }

    private static void awaitUntil(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(100);
        }
    }
}
