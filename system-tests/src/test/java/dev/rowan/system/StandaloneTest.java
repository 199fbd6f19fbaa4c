package dev.rowan.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.standalone.demo.Demo;
import dev.rowan.system.testing.Commands;
import dev.rowan.system.testing.Programs;
import dev.rowan.system.testing.Rewrites;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.Sales;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

@Timeout(180)
class StandaloneTest {
    private static final String API = "/druid/indexer/v1";

    @TempDir
    private static Path folder;

    private static RowanProcess process;
    private static RowanClient rowan;
    private static Path hundredRows;

    @BeforeAll
    static void start() throws IOException {
        process = Rowans.standalone(folder);
        rowan = process.client();
        hundredRows = Sales.write(Rowans.input(folder).resolve("hundred.csv"), 100);
    }

    @AfterAll
    static void stop() {
        process.close();
    }

    @Test
    void theTaskApiTellsTheStoryOfALoad() {
        Sales sales = new Sales(rowan, "told");
        String task = sales.append(hundredRows);

        assertThat(rowan.status(task).path("dataSource").asString()).isEqualTo("told");
        assertThat(rowan.report(task).at("/rowStats/buildSegments/processed").asLong()).isEqualTo(100);
        assertThat(rowan.report(task).path("segmentsPublished").asInt()).isEqualTo(10);
        assertThat(rowan.get(API + "/task/" + task).path("payload"))
                .isEqualTo(JsonMapper.shared().readTree(sales.spec(true, List.of(hundredRows))));
        assertThat(rowan.get(API + "/tasks?datasource=told").findValuesAsString("id")).containsExactly(task);
        assertThat(rowan.get(API + "/completeTasks").findValuesAsString("id")).contains(task);
        assertThat(rowan.get(API + "/runningTasks").findValuesAsString("id")).doesNotContain(task);
        assertThat(rowan.get(API + "/tasks?state=complete&max=0")).isEmpty();

        rowan.post(API + "/task/" + task + "/shutdown", "");
        assertThat(rowan.status(task).path("status").asString()).isEqualTo("SUCCESS");
        assertThatThrownBy(() -> rowan.status("absent")).hasMessage("Cannot find any task with id: [absent]");
    }

    @Test
    void theLoadCommandAsksWhatItCannotTellAndOverwritesOnlyWhenAsked() throws IOException {
        String file = Files.writeString(folder.resolve("my visits.csv"), "day,n\n01/02/2024,5\nsoon,6\n").toString();
        String[] settled = {file, "--time-format", "dd/MM/yyyy", "--max-bad-rows", "1"};
        String count = "SELECT COUNT(*) AS n FROM my_visits";

        assertThat(Commands.load(rowan, file).output()).contains("--time-format dd/MM/yyyy  or  --time-format MM/dd");
        assertThat(Commands.load(rowan, file, "--time-format", "dd/MM/yyyy").output())
                .contains("line 3", "--max-bad-rows");
        assertThat(Commands.load(rowan, settled).output())
                .contains("2 read = 1 stored in my_visits + 0 filtered + 1 rejected");
        assertThat(Commands.load(rowan, settled).output()).contains("exists");
        assertThat(Commands.load(rowan, file, "--append", "--no-time").status()).isZero();
        assertThat(rowan.sql(count).at("/0/n").asInt()).isEqualTo(3);
        assertThat(Commands.load(rowan, file, "--replace", "--no-time").status()).isZero();
        assertThat(Commands.sql(rowan, "--format", "csv", count).output()).isEqualTo("n\n2\n");
    }

    @Test
    void aCorrectedOrDroppedTableCanStillBeReadAsItWas() {
        new Rewrites(rowan, hundredRows).correctAndReadThePast();
    }

    @Test
    void racingLoadsStoreEachEventOnce() {
        new Rewrites(rowan, hundredRows).raceLoadsOfTheSameEvents();
    }

    @Test
    void aCompactionConfigCoarsensATable() {
        new Rewrites(rowan, hundredRows).compactByAConfig();
    }

    @Test
    void aTaskIdIsUsedOnce() {
        String spec = new Sales(rowan, "named").spec(true, List.of(hundredRows));

        assertThat(rowan.submit("{\"id\": \"mine\"," + spec.substring(1))).isEqualTo("mine");
        assertThatThrownBy(() -> rowan.submit("{\"id\": \"mine\"," + spec.substring(1))).hasMessageContaining("exists");
        assertThatThrownBy(() -> rowan.submit("{\"id\": \"a/b\"," + spec.substring(1))).hasMessageContaining("[id]");
    }

    @Test
    void anInvalidSpecIsRefusedBeforeItIsQueued() {
        String spec = new Sales(rowan, "invalid").spec(true, List.of(hundredRows)).replace("\"day\"", "\"fortnight\"");

        assertThatThrownBy(() -> rowan.submit(spec)).hasMessageContaining("fortnight");
        assertThat(rowan.get(API + "/tasks?datasource=invalid")).isEmpty();
    }

    @Test
    void aFailedOverwriteChangesNothing() throws IOException {
        Sales sales = new Sales(rowan, "kept");
        sales.append(hundredRows);
        Path broken = Files.writeString(Rowans.input(folder).resolve("broken.csv"), "0,a,1\nnoon,b,2\n");

        assertThatThrownBy(() -> sales.overwrite(broken)).hasMessageContaining("noon");
        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(100));
    }

    @Test
    void overwritesThatRaceLeaveOneCopy() {
        Sales sales = new Sales(rowan, "raced");
        Stream.generate(() -> rowan.submit(sales.spec(false, List.of(hundredRows)))).limit(6).toList()
                .forEach(task -> rowan.await(task, () -> {}));

        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(100));
    }

    @Test
    void statementsThatRewriteATableLoseNoRowThatIsAppendedMeanwhile() {
        String insert = "INSERT INTO rewritten " + Sales.select(hundredRows) + " PARTITIONED BY DAY";
        String rewrite = "REPLACE INTO rewritten OVERWRITE ALL SELECT * FROM rewritten PARTITIONED BY DAY";
        assertThat(rowan.sql(insert).get(0).path("processed").asLong()).isEqualTo(100);

        Stream.of(rewrite, insert, rewrite, insert, rewrite, insert)
                .map(sql ->
                        rowan.post("/druid/v2/sql/task", JsonMapper.shared().writeValueAsString(Map.of("query", sql))))
                .toList()
                .forEach(reply -> rowan.await(reply.path("taskId").asString(), () -> {}));

        Sales.Totals twice = Sales.Totals.of(100).plus(Sales.Totals.of(100));
        assertThat(new Sales(rowan, "rewritten").totals()).isEqualTo(twice.plus(twice));
        assertThatThrownBy(() -> rowan.post("/druid/v2/sql/task/absent/shutdown", "")).hasMessageContaining("[absent]");
    }

    @Test
    void filesOutsideTheInputRootsAreRefusedEvenThroughALink() throws IOException {
        Path outside = Sales.write(folder.resolve("outside.csv"), 10);
        Path link = Files.createSymbolicLink(Rowans.input(folder).resolve("link.csv"), outside);

        for (Path file : List.of(outside, link, Rowans.input(folder).resolve("../outside.csv"))) {
            assertThatThrownBy(() -> new Sales(rowan, "outside").append(file))
                    .hasMessageContaining("ROWAN_INPUT_ROOTS");
        }
    }

    @Test
    void pydruidAndTheReplayedClientsGetTheRightAnswers() {
        assertThat(Programs.run(List.of("scripts/clients", "quick", rowan.address().toString())).orFail())
                .containsPattern("Ran [1-9]\\d* tests");
    }

    @Test
    void aSecondProcessMayNotUseTheSameHome() {
        assertThatThrownBy(() -> Rowans.standalone(folder)).hasMessageContaining("Another Rowan process is using");
    }

    @Test
    void theDemoLoadsItsEventsAndPrintsAnAnswer() throws IOException {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        new Demo(rowan, new PrintStream(screen, true, UTF_8)).run(Rowans.input(folder), 2_000);

        assertThat(screen.toString(UTF_8)).contains("#] 2,000 rows").containsPattern("US +\\d+ +\\d+ +\\d+");
    }
}
