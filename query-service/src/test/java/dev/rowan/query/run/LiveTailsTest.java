package dev.rowan.query.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.service.connection.Watchdog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LiveTailsTest {
    private static final StreamOwner OWNER = new StreamOwner("node", "session", 0);
    private static final Field CLICKS = new Field("clicks", DataType.LONG);

    private final Engine engine = new Engine(Path.of("unused"));
    private final Watchdog watchdog = new Watchdog();
    private final FakeCatalog catalog = new FakeCatalog();
    private final CatalogCache catalogs = new CatalogCache(catalog, catalog);
    private final List<LiveRows.Claim> asked = new ArrayList<>();
    private Function<LiveRows.Claim, LiveRows.Tail> owner =
            claim -> tailOf("row " + claim.owner().checkpoints(), CLICKS);
    private RecoveryWaits.Recovery recovery = _ -> Optional.of(List.of());
    private final LiveTails tails = new LiveTails(catalogs, new StreamOwners() {
        @Override
        public <T> Optional<T> ask(String nodeId, Function<LiveRows, T> question, Runnable checkpoint) {
            return Optional.of(question.apply(new Owner()));
        }
    }, table -> recovery.await(table));
    private final QueryRunner runner =
            new QueryRunner(engine, new LastKnownCatalog(catalogs, false), (_, _, _, _, _) -> { }, watchdog, tails);
    private final RunningQuery query = runner.start("id", Map.of());

    private final class Owner implements LiveRows {
        @Override
        public Tail tail(Claim claim) {
            asked.add(claim);
            return owner.apply(claim);
        }

        @Override
        public void keep(List<String> storageKeys) {}

        @Override
        public StreamOwner checkpoint(StreamOwner named) {
            return named;
        }

        @Override
        public boolean settled(StreamOwner named) {
            return true;
        }
    }

    @AfterEach
    void stop() {
        query.close();
        tails.close();
        watchdog.close();
        engine.close();
    }

    private static LiveRows.Tail tailOf(String id, Field field) {
        Interval time = new Interval(0, 10);
        SegmentRef segment = new SegmentRef(id, SegmentRef.liveKey("node", id), time, List.of(time), 1, 2, 1, 1);
        SegmentSchema schema = SegmentSchema.raw(List.of(Field.TIME, field));
        return new LiveRows.Tail(true, true, List.of(new LiveRows.Segments(schema, List.of(segment))));
    }

    private void own(StreamOwner by) {
        catalog.stream("events", List.of(new StreamPosition("events", "topic", 0, "id", 5, by.text())));
    }

    private static List<String> segmentsOf(RunningQuery running) {
        return running.catalog().table("events").orElseThrow().segments().stream().map(SegmentRef::id).toList();
    }

    private List<String> anotherAnswer() {
        try (RunningQuery another = runner.start("another", Map.of())) {
            return segmentsOf(another);
        }
    }

    private List<String> answer() throws IOException {
        List<String> ids = new ArrayList<>();
        query.answer(() -> ids.addAll(segmentsOf(query)));
        return ids;
    }

    @Test
    void aTableAndAColumnThatOnlyLiveRowsHaveAreThere() {
        own(OWNER);

        assertThat(query.catalog().tableNames()).containsExactly("events");
        assertThat(query.catalog().table("events").orElseThrow().fields()).containsExactly(Field.TIME, CLICKS);
        assertThat(asked).hasSize(1);
    }

    @Test
    void anotherTableCostsNoCall() {
        own(OWNER);
        catalog.commit("events");
        catalog.commit("other");

        assertThat(query.catalog().tableNames()).containsExactly("events", "other");
        assertThat(query.catalog().table("other")).isPresent();
        assertThat(asked).isEmpty();
    }

    @Test
    void aQueryRestartsIfTheOwnerHasMovedOn() throws IOException {
        own(OWNER);
        query.catalog();
        own(OWNER.next());
        owner = claim -> claim.owner().equals(OWNER) ? LiveRows.Tail.UNSERVED : tailOf("newer", CLICKS);

        assertThat(answer()).containsExactly("newer");
    }

    @Test
    void aQueryWaitsForTheSuccessorOfACrashedOwner() throws IOException {
        StreamOwner successor = new StreamOwner("other", "later", 0);
        own(OWNER);
        owner = claim -> claim.owner().equals(OWNER) ? LiveRows.Tail.UNSERVED : tailOf("read again", CLICKS);
        recovery = _ -> {
            own(successor);
            return Optional.of(List.of(successor));
        };

        assertThat(answer()).containsExactly("read again");

        own(OWNER);
        try (RunningQuery write = runner.start("write", Map.of())) {
            Table planned = write.read(view -> view.table("events").orElseThrow());
            assertThat(planned.segments()).extracting(SegmentRef::id).containsExactly("read again");
        }
    }

    @Test
    void queriesWaitOnceForAStreamThatCannotCatchUpAndAgainAfterItHas() {
        AtomicInteger waits = new AtomicInteger();
        LiveRows.Tail part = new LiveRows.Tail(true, false, tailOf("part", CLICKS).segments());
        own(OWNER);
        owner = _ -> part;
        recovery = _ -> {
            waits.incrementAndGet();
            return Optional.empty();
        };
        assertThat(List.of(anotherAnswer(), anotherAnswer())).containsOnly(List.of("part"));
        assertThat(waits).hasValue(1);

        owner = _ -> tailOf("all", CLICKS);
        assertThat(anotherAnswer()).containsExactly("all");

        owner = _ -> part;
        recovery = _ -> {
            owner = _ -> tailOf("all again", CLICKS);
            return Optional.of(List.of(OWNER));
        };
        assertThat(anotherAnswer()).containsExactly("all again");
    }

    @Test
    void theCommittedRowsAreAllThereIsOnceTheOwnerOfAStoppedStreamHasCrashed() throws IOException {
        own(OWNER);
        catalog.commit("events");
        owner = _ -> LiveRows.Tail.UNSERVED;

        assertThat(answer()).isEmpty();
    }
}
