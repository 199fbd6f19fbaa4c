package dev.rowan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.parquet.DuckFiles;
import dev.rowan.engine.error.RowanException;
import dev.rowan.standalone.LocalCluster;
import dev.rowan.standalone.RowanClient;
import dev.rowan.system.testing.Commands;
import dev.rowan.system.testing.Rewrites;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.Sales;
import dev.rowan.system.testing.SeaweedFs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(400)
class ClusterTest {
    @Test
    void theClusterAnswersExactlyWhileItLosesItsSegmentNodes(@TempDir Path folder) throws IOException {
        Path small = Sales.write(Rowans.input(folder).resolve("small.csv"), 1_000);
        Path large = Sales.write(Rowans.input(folder).resolve("large.csv"), 50_000);
        try (SeaweedFs s3 = new SeaweedFs(folder.resolve("s3"));
                LocalCluster cluster = Rowans.cluster(folder, SeaweedFs.settings("http://127.0.0.1:" + s3.port()))) {
            cluster.start(2);
            Sales sales = new Sales(cluster.client(), "sales");

            sales.append(small);
            assertThat(sales.totals()).isEqualTo(Sales.Totals.of(1_000));
            sales.overwrite(large);
            assertThat(sales.totals()).isEqualTo(Sales.Totals.of(50_000));
            assertThat(cluster.client().get("/druid/coordinator/v1/datasources")).hasToString("[\"sales\"]");
            assertThatThrownBy(() -> cluster.client().submit("{\"type\": \"nonsense\"}"))
                    .hasMessageContaining("nonsense");

            cluster.client().sql("REPLACE INTO sales OVERWRITE ALL SELECT * FROM sales PARTITIONED BY MONTH");
            shareALoadBetweenTheNodes(cluster.client(), folder);
            shareOneParquetFile(cluster.client(), folder);
            Rewrites rewrites =
                    new Rewrites(cluster.client(), Sales.write(Rowans.input(folder).resolve("few.csv"), 100));
            rewrites.correctAndReadThePast();
            rewrites.raceLoadsOfTheSameEvents();
            rewrites.compactByAConfig();
            assertThat(s3.keys("segments/")).isNotEmpty();
            loadAnUploadThroughTheFrontDoor(cluster.client(), folder);

            cluster.segmentNodes().getFirst().kill();
            assertThat(sales.totals()).isEqualTo(Sales.Totals.of(50_000));
            assertThat(new Sales(cluster.client(), "(" + Sales.select(small) + ")").totals())
                    .isEqualTo(Sales.Totals.of(1_000));
            sales.append(small);
            assertThat(sales.totals()).isEqualTo(Sales.Totals.of(50_000).plus(Sales.Totals.of(1_000)));

            cluster.segmentNodes().getLast().kill();
            assertThatThrownBy(sales::totals).isInstanceOfSatisfying(
                    RowanException.class,
                    failure -> assertThat(failure.category()).isEqualTo(RowanException.Category.SERVICE_UNAVAILABLE));
        }
    }

    private static void shareALoadBetweenTheNodes(RowanClient rowan, Path folder) throws IOException {
        Sales shared = new Sales(rowan, "shared");
        String task = rowan.submit(shared.spec(false, List.of(
                Sales.write(Rowans.input(folder).resolve("first.csv"), 60_000),
                Sales.write(Rowans.input(folder).resolve("second.csv"), 60_000))));
        rowan.await(task, () -> {});

        assertThat(shared.totals()).isEqualTo(Sales.Totals.of(60_000).plus(Sales.Totals.of(60_000)));
        assertThat(rowan.report(task).at("/rowStats/buildSegments/processed").asLong()).isEqualTo(120_000);
        assertThat(rowan.log(task)).contains("Reading part 2 on 127.0.0.1:").doesNotContain("failed");
    }

    private static void shareOneParquetFile(RowanClient rowan, Path folder) {
        Path file = folder.resolve("wide.parquet");
        DuckFiles.write(file, "SELECT make_timestamp(range) AS ts, range AS n, random() AS noise FROM range(300000)",
                "ROW_GROUP_SIZE 20480");

        assertThat(Commands.load(rowan, file.toString()).status()).isZero();
        assertThat(rowan.sql("SELECT COUNT(*) AS n, COUNT(DISTINCT n) AS kinds FROM wide"))
                .hasToString("[{\"n\":300000,\"kinds\":300000}]");
        assertThat(rowan.sql("SELECT num_rows FROM sys.segments WHERE datasource = 'wide'")).hasSize(2);
    }

    private static void loadAnUploadThroughTheFrontDoor(RowanClient rowan, Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("visits.csv"), "day;price\n13.01.2024;1,5\n");

        assertThat(Commands.load(rowan, file.toString()).status()).isZero();
        assertThat(rowan.sql("SELECT price FROM visits")).hasToString("[{\"price\":1.5}]");
    }
}
