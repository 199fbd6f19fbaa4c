package dev.rowan.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.supervisor.ConsumerReport;
import dev.rowan.contracts.supervisor.Gap;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.contracts.supervisor.RejectedRecord;
import dev.rowan.contracts.supervisor.RejectedStore;
import dev.rowan.contracts.supervisor.RowCounts;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.contracts.supervisor.SupervisorStore;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the metadata service promises about streams. */
interface SupervisorCases {
    <T> T contract(Class<T> type);

    private Supervisor put(String id, String payload) {
        return contract(SupervisorControl.class).put(new SupervisorControl.Definition(id, "t", false, payload), true);
    }

    private SupervisorStatus status(String id) {
        return contract(SupervisorControl.class).statuses().stream()
                .filter(status -> status.supervisor().id().equals(id)).findFirst().orElseThrow();
    }

    @Test
    default void onlyAChangeRestartsASupervisorAndItsHistoryHoldsNoSecret() {
        SupervisorControl control = contract(SupervisorControl.class);
        Supervisor first = put("changed + é", "{\"password\":\"hunter2\"}");

        assertThat(put(first.id(), first.payload())).isEqualTo(first);
        assertThat(control.setSuspended(first.id(), true).generation()).isGreaterThan(first.generation());
        control.terminate(first.id());

        assertThat(contract(SupervisorStore.class).list()).extracting(Supervisor::id).doesNotContain(first.id());
        assertThat(control.history()).filteredOn(version -> version.supervisor().equals(first.id()))
                .extracting(SupervisorControl.Version::payload)
                .containsExactly(null, "{\"password\":\"******\",\"suspended\":true}",
                        "{\"password\":\"******\",\"suspended\":false}");
    }

    @Test
    default void aGapStopsOnlyTheGenerationThatMetItAndOutlastsLaterErrors() {
        SupervisorStore store = contract(SupervisorStore.class);
        long generation = put("gapped", "{}").generation();
        Gap gap = new Gap("topic", 0, Gap.Cause.EXPIRED, 5, 9, 20, false);

        store.noteGap("gapped", generation, gap);
        store.noteGap("gapped", generation, gap);
        assertThat(status("gapped").condition()).isEqualTo(SupervisorStatus.Condition.STOPPED_AT_GAP);

        contract(SupervisorControl.class).restart("gapped");
        store.noteGap("gapped", generation, gap);
        long next = status("gapped").supervisor().generation();
        for (int error = 0; error < 12; error++) {
            store.report(new ConsumerReport(
                    "gapped", next, "node", ConsumerReport.State.FAILING, "e" + error, 0, List.of(), RowCounts.NONE));
        }
        assertThat(status("gapped").condition()).isEqualTo(SupervisorStatus.Condition.UNHEALTHY_TASKS);
        assertThat(status("gapped").incidents()).hasSize(11).first()
                .extracting(SupervisorStatus.Incident::gap).isEqualTo(gap);
    }

    @Test
    default void rejectedRecordsAreKeptOnceAndOnlyTheNewest() {
        RejectedStore store = contract(RejectedStore.class);
        List<RejectedRecord> records = IntStream.range(0, RejectedStore.KEPT_PER_TABLE + 2)
                .mapToObj(offset -> new RejectedRecord("topic", "id", 0, offset, 0, 0, "bad", "a\0b"))
                .toList();

        store.add("other", records.subList(0, 1));
        store.add("t", records.subList(0, 10));
        store.add("t", records.subList(5, records.size()));

        assertThat(store.list()).hasSize(RejectedStore.KEPT_PER_TABLE + 1)
                .extracting(kept -> kept.table() + kept.record().offset())
                .doesNotHaveDuplicates()
                .startsWith("other0", "t2");
    }

    @Test
    default void aKeyKeepsItsFirstValueUntilItsOwnScopeHasMovedOn() {
        IdempotencyKeys keys = contract(IdempotencyKeys.class);
        long late = IdempotencyKeys.LIFETIME.toMillis() + 1;

        assertThat(keys.settle("a",
                List.of(new IdempotencyKeys.Entry("k", "1", 0), new IdempotencyKeys.Entry("k", "2", 0))))
                .containsExactly("1", "1");
        assertThat(keys.settle("b", List.of(new IdempotencyKeys.Entry("k", "3", late)))).containsExactly("3");
        assertThat(keys.settle("a", List.of(new IdempotencyKeys.Entry("k", "4", late - 1)))).containsExactly("1");
        assertThat(keys.settle("a", List.of(new IdempotencyKeys.Entry("k", "5", late)))).containsExactly("5");
    }
}
