package dev.rowan.metadata.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.metadata.catalog.Versions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.beans.factory.BeanFactory;

/** One history: a table in a real catalog, its files, and the model that it must agree with. */
final class World {
    static final int END_OF_TIME = 24;
    static final SegmentSchema SCHEMA = SegmentSchema.raw(List.of(Field.TIME));

    final Random random;
    final Service service;
    final String table;
    final String view;
    final Model model = new Model();
    final List<String> trace = new ArrayList<>();
    /** Deep storage. */
    final Map<String, File> files = new HashMap<>();
    final Map<String, Integer> outcomes;
    private int serial;

    record File(List<Model.Row> rows, long writtenAt) {}

    /** @param breakAt runs work that fails at its numbered call to the database, and says whether it got that far */
    record Service(BeanFactory beans, Consumer<Duration> skip, BiPredicate<Integer, Runnable> breakAt) {
        <T> T get(Class<T> type) {
            return beans.getBean(type);
        }
    }

    World(Service service, long seed, Map<String, Integer> outcomes) {
        this.service = service;
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.table = "history" + seed;
        this.view = table + "-view";
        this.outcomes = outcomes;
    }

    long now() {
        return service.get(Clock.class).millis();
    }

    long revision() {
        return service.get(CatalogApi.class).revision();
    }

    TableSnapshot at(long revision) {
        return service.get(CatalogApi.class).table(table, revision);
    }

    /** Empty where history has been cut short, which is the only reason for which a read may fail. */
    Optional<TableSnapshot> ifKept(long revision) {
        try {
            return Optional.of(at(revision));
        } catch (RowanException e) {
            assertThat(service.get(Versions.class).keptFrom(table)).as(e.getMessage()).isGreaterThan(revision);
            return Optional.empty();
        }
    }

    void note(String outcome, Object... details) {
        outcomes.merge(outcome, 1, Integer::sum);
        trace.add(outcome + " " + Arrays.toString(details));
    }

    int next() {
        return ++serial;
    }

    String name() {
        return table + "-" + next();
    }

    int granularity() {
        return new int[] {2, 4, 4, 12, 24}[random.nextInt(5)];
    }

    Interval interval(int granularity) {
        int chunks = END_OF_TIME / granularity;
        int first = random.nextInt(chunks);
        return new Interval((long) first * granularity, (long) random.nextInt(first + 1, chunks + 1) * granularity);
    }

    Set<Model.Row> newRows(Interval time, int count) {
        return IntStream.range(0, count)
                .mapToObj(_ -> new Model.Row(random.nextLong(time.start(), time.end()), next(), 0))
                .collect(Collectors.toSet());
    }

    List<NewSegment> write(Collection<Model.Row> rows, int granularity) {
        List<NewSegment> written = new ArrayList<>();
        rows.stream().collect(Collectors.groupingBy(row -> row.time() / granularity * granularity))
                .forEach((start, inChunk) -> {
                    Interval chunk = new Interval(start, start + granularity);
                    LongSummaryStatistics times = inChunk.stream().mapToLong(Model.Row::time).summaryStatistics();
                    String id = store(inChunk);
                    written.add(new NewSegment(new SegmentRef(
                            id, id, chunk, List.of(chunk), times.getMin(), times.getMax(), inChunk.size(), 1), SCHEMA));
                });
        return written;
    }

    private String store(List<Model.Row> rows) {
        String key = name();
        files.put(key, new File(rows, now()));
        return key;
    }

    /** The change, with the view's states for some of its segments. */
    Commit withStates(TableChange change) {
        List<NewSegment> states = new ArrayList<>();
        for (NewSegment added : change.added()) {
            SegmentRef source = added.segment();
            if (random.nextInt(4) > 0 && files.containsKey(source.storageKey())) {
                String id = store(read(List.of(source)));
                states.add(new NewSegment(new SegmentRef(
                        id, id, source.chunk(), source.visible(), source.minTime(), source.maxTime(), 1, 1),
                        SCHEMA, source.id()));
            }
        }
        return new Commit(List.of(change, TableChange.states(view, revision(), states)));
    }

    List<Model.Row> read(List<SegmentRef> segments) {
        List<Model.Row> rows = new ArrayList<>();
        for (SegmentRef segment : segments) {
            File file = requireNonNull(files.get(segment.storageKey()), () -> "A file is missing: " + segment);
            file.rows().stream()
                    .filter(row -> segment.visible().stream().anyMatch(time -> time.contains(row.time())))
                    .forEach(rows::add);
        }
        return rows;
    }

    void check(long revision, TableSnapshot snapshot) {
        List<Model.Row> rows = read(snapshot.table().segments());
        assertThat(Set.copyOf(rows)).as("the rows at %d", revision).isEqualTo(model.at(revision)).hasSize(rows.size());
    }

    /** The newest version is the model's, and the view, with the segments that it has no state for, holds the same. */
    void checkNewest() {
        long revision = revision();
        TableSnapshot snapshot = at(revision);
        check(revision, snapshot);
        if (!snapshot.state().views().isEmpty()) {
            TableSnapshot states = service.get(CatalogApi.class).table(view, revision);
            Set<String> covered = states.table().segments().stream()
                    .map(state -> states.detailsOf(state).source()).collect(Collectors.toSet());
            List<Model.Row> rows = read(states.table().segments());
            rows.addAll(read(snapshot.table().segments().stream().filter(raw -> !covered.contains(raw.id())).toList()));
            assertThat(Set.copyOf(rows)).as("the view").isEqualTo(model.rows()).hasSize(rows.size());
        }
    }

    /** Sometimes the database fails part-way, or its reply is lost. Returns whether it did. */
    boolean perhapsBroken(Runnable call) {
        return service.breakAt().test(random.nextInt(4) == 0 ? 1 + random.nextInt(24) : Integer.MAX_VALUE, call);
    }

    void skip(Duration time) {
        service.skip().accept(time);
    }
}
