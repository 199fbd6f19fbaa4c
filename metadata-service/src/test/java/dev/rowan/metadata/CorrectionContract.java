package dev.rowan.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowan.contracts.catalog.CatalogHistory;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.CommitRecord;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.KillSpec;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.metadata.upkeep.Expiry;
import dev.rowan.metadata.upkeep.History;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Undo, marks, retention and the end of history. */
abstract class CorrectionContract extends CommitContract {
    private static final String DATASOURCE = "/druid/coordinator/v1/datasources/{table}";
    private static final String RULES = "/druid/coordinator/v1/rules/{table}";
    private static final String FIRST_CHUNK = "1970-01-01T00:00:00.000Z/1970-01-01T00:00:00.010Z";

    @BeforeEach
    void useANameThatAPathCanHold() {
        table = table.replace('/', ' ');
    }

    @Test
    void undoTakesACompactionApartAndKeepsTheLaterRowsInIt() {
        NewSegment mistake = segment(0, 10);
        NewSegment later = segment(0, 10);
        long version = append(mistake);
        commit(TableChange.checkpoint(table, List.of(later), List.of()));
        commit(swap(ChangeKind.COMPACT, segment(0, 10), mistake, later));

        String reply = undo("");

        assertThat(reply).startsWith("200").contains("\"undone\":" + version);
        assertHolds(table, later);
        assertThat(undo("?commit=" + version)).isEqualTo(reply);
        assertThat(undo("")).startsWith("400").contains("no change left");
        assertThat(undo("?commit=" + (version + 1))).startsWith("400").contains("[stream]");
    }

    @Test
    void undoIsRefusedWhereItWouldTakeALaterChangeWithIt() {
        NewSegment loaded = segment(0, 10);
        long load = append(loaded);
        long update = leased(swap(ChangeKind.UPDATE, segment(0, 10), loaded));

        assertThat(undo("?commit=" + load)).startsWith("409").contains("later commit " + update + " (update");
        assertThat(catalog.revision()).isEqualTo(update);
    }

    @Test
    void aDroppedTableComesBackWithItsIdsAndItsPastCanBeRead() {
        CatalogHistory history = contract(service, CatalogHistory.class);
        long before = service.getBean(Clock.class).millis();
        skip(Duration.ofSeconds(1));
        long load = commit(deduplicated(segment(0, 10)));
        TableSnapshot loaded = latest();
        skip(Duration.ofSeconds(1));
        leased(TableChange.drop(table));

        assertThat(history.versionAt(table, before + 1999)).isEqualTo(load);
        assertThatThrownBy(() -> history.versionAt(table, before + 999)).hasMessageContaining("did not exist");
        assertThatThrownBy(() -> history.versionAt(table, before + 2000)).hasMessageContaining("did not exist");
        undo("");
        assertThat(latest()).usingRecursiveComparison().ignoringFields("table.version").isEqualTo(loaded);
        assertThat(history.commits()).filteredOn(commit -> commit.table().equals(table))
                .extracting(CommitRecord::kind, CommitRecord::rowsBefore, CommitRecord::rowsAfter)
                .containsExactly(
                        tuple(ChangeKind.UNDO, 0L, 10L), tuple(ChangeKind.DROP, 10L, 0L),
                        tuple(ChangeKind.APPEND, 0L, 10L));
    }

    @Test
    void historyEndsAfterAWeekButUnusedSegmentsWaitForAKill() {
        NewSegment replaced = segment(0, 10);
        NewSegment unused = segment(10, 20);
        long load = append(replaced, unused);
        long time = service.getBean(Clock.class).millis();
        skip(Duration.ofSeconds(1));
        replace(new Interval(0, 10), segment(0, 10));
        http("DELETE", DATASOURCE + "/segments/" + unused.segment().id(), "");

        assertThat(dueAfter(Duration.ofDays(6))).doesNotContainAnyElementsOf(idsOf(replaced, unused));
        assertThat(dueAfter(Duration.ofDays(2))).containsAll(idsOf(replaced))
                .doesNotContainAnyElementsOf(idsOf(unused));
        assertThatThrownBy(() -> contract(service, CatalogHistory.class).versionAt(table, time))
                .hasMessageContaining("no longer kept");
        assertThat(undo("?commit=" + load)).startsWith("400").contains("no longer kept");
        contract(service, Garbage.class).kill(new KillSpec(table, Interval.ETERNITY, Set.of(), 5, Long.MAX_VALUE));
        assertThat(dueAfter(Duration.ZERO)).containsAll(idsOf(unused));
    }

    @Test
    void aFileIsAnOrphanOnlyOnceNoTaskCanBeAboutToCommitIt() {
        Garbage garbage = contract(service, Garbage.class);
        Attempt slow = begin();
        NewSegment written = segment(0, 10);
        List<Garbage.FoundFile> found =
                List.of(new Garbage.FoundFile(written.segment().id(), service.getBean(Clock.class).millis()));
        skip(Duration.ofHours(5));
        garbage.found(found);
        tasks.shutdown(slow.taskId());
        assertThat(dueAfter(Duration.ZERO)).doesNotContainAnyElementsOf(idsOf(written));

        garbage.found(found);

        assertThat(dueAfter(Duration.ZERO)).containsAll(idsOf(written));
        assertConflict(Conflict.STALE, () -> append(written));
    }

    @Test
    void markUsedLeavesWhatHasBeenOverwrittenAndCanRollAnOverwriteBack() {
        NewSegment old = segment(0, 10);
        NewSegment newer = segment(0, 10);
        append(old);
        replace(new Interval(0, 10), newer);
        String markOld = DATASOURCE + "/segments/" + old.segment().id();

        assertThat(http("POST", markOld, "")).contains("\"numChangedSegments\":0");
        http("DELETE", DATASOURCE, "");
        http("POST", DATASOURCE, "");
        assertHolds(table, newer);
        http("POST", DATASOURCE + "/markUnused", "{\"interval\": \"" + FIRST_CHUNK + "\"}");
        http("POST", markOld, "");
        assertHolds(table, old);
        assertThat(http("POST", DATASOURCE + "/markUsed", "{}")).startsWith("400").contains("[interval]");
    }

    @Test
    void markUsedNeverPutsASegmentBesideTheOneThatItReplaced() {
        NewSegment old = segment(0, 10);
        append(old);
        replace(new Interval(0, 10), segment(0, 10));
        http("DELETE", DATASOURCE, "");
        http("POST", DATASOURCE + "/segments/" + old.segment().id(), "");

        http("POST", DATASOURCE, "");

        assertThat(latest().table().segments()).hasSize(1);
    }

    @Test
    void aRuleDropsWholeChunksWhichAViewOutlivesUntilTheyAreLoadedAgain() {
        NewSegment old = segment(0, 10);
        NewSegment unaggregated = segment(0, 10);
        NewSegment straddling = segment(10, 20);
        append(old, unaggregated, straddling);
        NewSegment state = stateOf(old);
        String view = defineView(state);

        assertThat(http("POST", RULES, "[{\"type\": \"dropByPeriod\"}]")).startsWith("400").contains("rules[0].period");
        http("POST", RULES, "[{\"type\": \"dropByInterval\", \"interval\": \"1970/PT0.015S\"}]");

        assertHolds(table, unaggregated, straddling);
        assertHolds(view, state);
        assertThat(latest().state().expired()).containsExactly(new Interval(0, 10));
        assertThat(http("GET", RULES + "?full", "")).containsSubsequence("dropByInterval", "loadForever");
        http("POST", RULES, "[]");
        replace(new Interval(0, 10));
        assertHolds(view);
        undo("");
        assertHolds(view, state);
    }

    @Test
    void idsGoWhenTheirWindowHasPassed() {
        commit(deduplicated(segment(0, 10))
                .withProperties(TableProperties.deduplicated(new TableProperties.IdRule(List.of("id"), "d", 1000))));
        service.getBean(Expiry.class).run();
        assertThat(latest().ids()).hasSize(1);

        skip(Duration.ofSeconds(2));
        service.getBean(Expiry.class).run();

        assertThat(latest().ids()).isEmpty();
        assertThat(latest().table().segments()).hasSize(1);
    }

    @Test
    void theCoordinatorDescribesSegmentsAndIntervalsInDruidsShapes() {
        Interval chunk = new Interval(0, 10);
        List<ColumnRange> ranges = List.of(new ColumnRange(new Field("x", DataType.LONG), 1L, 5L, false));
        NewSegment gone = segment(10, 20);
        append(new NewSegment(new SegmentRef("r", "r", chunk, List.of(chunk), 0, 9, 10, 7, ranges), LONGS), gone);
        replace(new Interval(10, 20));
        String metadata = "/druid/coordinator/v1/metadata/datasources/{table}";

        assertThat(http("GET", DATASOURCE + "/segments", "")).isEqualTo("200 [\"r\"]");
        assertThat(http("GET", DATASOURCE + "/intervals?simple", ""))
                .isEqualTo("200 {\"" + FIRST_CHUNK + "\":{\"size\":7,\"count\":1}}");
        assertThat(http("GET", DATASOURCE + "/intervals/1971_1972", "")).isEqualTo("200 []");
        assertThat(http("GET", DATASOURCE + "/intervals/soon", "")).startsWith("400");
        assertThat(http("GET", DATASOURCE + "x", "")).isEqualTo("204 ");
        assertThat(http("GET", metadata + "/segments?full", ""))
                .contains("{\"type\":\"range\",\"dimensions\":[\"x\"],\"start\":[\"1\"],\"end\":[\"5\"]");
        assertThat(http("GET", metadata + "/unusedSegments", "")).contains(gone.segment().id()).doesNotContain("\"r\"");
    }

    private String undo(String query) {
        return http("POST", "/rowan/v1/tables/{table}/undo" + query, "");
    }

    private List<String> dueAfter(Duration time) {
        skip(time);
        service.getBean(History.class).trim(table);
        skip(Duration.ofMinutes(1));
        return contract(service, Garbage.class).due();
    }
}
