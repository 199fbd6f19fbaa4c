package dev.rowan.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.catalog.Advance;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.IdChange;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.model.Histories;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What one commit can carry, and when it is refused. */
abstract class CommitContract extends MetadataFixture {
    static final TableProperties BY_ID =
            TableProperties.deduplicated(new TableProperties.IdRule(List.of("id"), "d", 0));

    @Test
    void randomHistoriesShowOnlyWhatTheModelAllows() {
        int count = Integer.getInteger("rowan.model.histories", 20);
        Map<String, Integer> outcomes = new Histories(service, this::skip, Faults::breakAt)
                .run(Long.getLong("rowan.model.seed", 1), count);

        assertThat(outcomes).containsKeys("append", "replace", "compact", "undo", "files deleted", "crash in commit");
    }

    @Test
    void aSwapIsRefusedOnceItsInputHasBeenNarrowedOrWhileItIsLeased() {
        NewSegment input = segment(0, 10);
        append(input);
        TableChange compaction = swap(ChangeKind.COMPACT, segment(0, 10), input);
        Attempt replace = begin();
        lease(replace, new Interval(0, 5));

        assertConflict(Conflict.LEASED, () -> commit(compaction));
        succeed(replace, List.of(new Interval(0, 5)));
        assertConflict(Conflict.STALE, () -> commit(compaction));
        assertThatThrownBy(() -> commit(swap(ChangeKind.UPDATE, segment(0, 10), input)))
                .hasMessageContaining("no lease");
    }

    @Test
    void aLeaseHoldsNothingBackUntilItHasItsSnapshot() {
        Attempt replace = begin();
        assertThat(queue.turn(new TaskQueue.LeaseRequest(replace, table, List.of(Interval.ETERNITY)))).isTrue();
        commit(deduplicated(segment(0, 10)));
        lease(replace, Interval.ETERNITY);

        assertConflict(Conflict.LEASED, () -> commit(deduplicated(segment(0, 10))));
        succeed(replace, List.of(Interval.ETERNITY));
        assertThat(now(table).exists()).isFalse();
        assertThat(now(table).ids()).isEmpty();
    }

    @Test
    void idsAreCheckedAgainAtTheCommitAndSurviveADelete() {
        NewSegment rows = segment(0, 10);
        TableChange racing = deduplicated(segment(0, 10));
        TableChange elsewhere = deduplicated(segment(10, 20));
        commit(deduplicated(rows));

        assertConflict(Conflict.IDS, () -> commit(racing));
        commit(elsewhere);
        leased(TableChange.swap(table, ChangeKind.DELETE, 0, idsOf(rows, elsewhere.added().getFirst()), List.of()));
        assertThat(latest().ids()).hasSize(2);
        assertThat(latest().table().fields()).isEqualTo(LONGS.fields());
        assertThatThrownBy(() -> commit(deduplicated(segment(0, 10)).withProperties(
                TableProperties.deduplicated(new TableProperties.IdRule(List.of("id"), "h", 0)))))
                .hasMessageContaining("de-duplicated by [id] within d");
    }

    @Test
    void aCheckpointAppliesOnceAndANewOwnerFencesTheOld() {
        StreamPosition first = new StreamPosition("s", "topic", 3, "id", 0, "first");
        commit(TableChange.checkpoint(table, List.of(), List.of(new Advance(null, first))).withDeclared(LONGS));
        assertThat(latest().table().fields()).isEqualTo(LONGS.fields());
        Commit checkpoint = Commit.of(
                TableChange.checkpoint(table, List.of(segment(0, 10)), List.of(new Advance(first, first.at(10)))));

        long version = contract(service, Commits.class).commit(table, checkpoint);
        StreamPosition second = first.at(10).ownedBy("second");
        commit(TableChange.checkpoint(table, List.of(), List.of(new Advance(first.at(10), second))));

        assertThat(contract(service, Commits.class).commit(table, checkpoint)).isEqualTo(version);
        assertConflict(Conflict.OFFSETS, () -> commit(TableChange.checkpoint(
                table, List.of(segment(0, 10)), List.of(new Advance(first.at(10), first.at(20))))));
        assertThat(latest().table().segments()).hasSize(1);
        assertThat(catalog.table(table, version).state().positions()).containsExactly(first.at(10));
        leased(TableChange.drop(table));
        assertThat(catalog.head().tables()).doesNotContainKey(table);
        assertThat(catalog.head().streams()).containsEntry(table, List.of(second));
    }

    @Test
    void aViewsStatesComeAndGoWithTheirSegmentsInOneVersion() {
        NewSegment old = segment(0, 10);
        append(old);
        NewSegment oldState = stateOf(old);
        String view = defineView(oldState);
        NewSegment merged = segment(0, 10);
        NewSegment state = stateOf(merged);

        long version = commit(swap(ChangeKind.COMPACT, merged, old),
                TableChange.states(view, catalog.revision(), List.of(state, stateOf(old))));

        assertThat(catalog.head().tables()).containsEntry(table, version).containsEntry(view, version);
        assertThat(catalog.table(view, version - 1).table().segments()).containsExactly(oldState.segment());
        assertHolds(view, state);
        assertThatThrownBy(() -> leased(TableChange.drop(table))).hasMessageContaining(view);
        assertThatThrownBy(() -> commit(TableChange.append(view, List.of(segment(0, 10)))))
                .hasMessageContaining("is a materialized view");
    }

    @Test
    void statesForAnEarlierViewOfTheSameNameAreLeftOut() {
        NewSegment rows = segment(0, 10);
        append(rows);
        String view = defineView();
        TableChange late = TableChange.states(view, catalog.revision(), List.of(stateOf(rows)));
        commit(TableChange.drop(view));
        defineView();

        commit(late);

        assertHolds(view);
    }

    @Test
    void aRollupTableTakesOnlyRowsOfItsDefinition() {
        SegmentSchema rollup = LONGS.withProperty(SegmentSchema.ROLLUP_DEFINITION, Map.of("version", 1L));
        append(segment(0, 10, rollup));
        append(segment(0, 10, rollup.withProperty("other", true)));

        assertThatThrownBy(() -> append(segment(0, 10))).hasMessageContaining("is a rollup with another definition");
    }

    TableChange deduplicated(NewSegment rows) {
        Interval chunk = rows.segment().chunk();
        SegmentRef ids = segment(chunk.start(), chunk.end()).segment();
        return TableChange.append(table, List.of(rows)).withReadAt(catalog.revision()).withProperties(BY_ID)
                .withIds(new IdChange(List.of(chunk), List.of(ids), List.of()));
    }

    String defineView(NewSegment... states) {
        String view = table + " view";
        commit(TableChange.defineView(view, table, "{}", LONGS).withAdded(List.of(states)));
        return view;
    }

    NewSegment stateOf(NewSegment source) {
        Interval chunk = source.segment().chunk();
        return new NewSegment(segment(chunk.start(), chunk.end()).segment(), LONGS, source.segment().id());
    }
}
