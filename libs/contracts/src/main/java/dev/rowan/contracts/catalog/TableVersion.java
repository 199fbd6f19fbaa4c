package dev.rowan.contracts.catalog;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.table.SegmentList;
import dev.rowan.engine.table.Splice;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot, with what it takes to make the next from a delta without reading the segments that stay. */
final class TableVersion {
    private static final Comparator<TableFile> COMMIT_ORDER =
            Comparator.comparingLong(TableFile::origin).thenComparingInt(TableFile::position);
    private static final Comparator<TableFile> TIME_ORDER =
            Comparator.<TableFile>comparingLong(file -> file.segment().minTime()).thenComparing(COMMIT_ORDER);

    private final Files segments;
    private final Files ids;
    private final Map<String, SegmentSchema> schemas;
    private final TableSnapshot snapshot;

    /** The same files twice, in the same order. */
    private static final class Files {
        static final Files NONE = new Files(new TableFile[0], SegmentList.of(List.of()));

        final TableFile[] files;
        final SegmentList refs;

        Files(TableFile[] files, SegmentList refs) {
            this.files = files;
            this.refs = refs;
        }

        Files after(TableDelta delta, Predicate<TableFile> belongs) {
            int[] gone = delta.removed().stream().filter(belongs).mapToInt(this::place).sorted().toArray();
            TableFile[] added = delta.added().stream().filter(belongs).sorted(TIME_ORDER).toArray(TableFile[]::new);
            if (gone.length + added.length == 0) {
                return this;
            }
            Splice splice = new Splice(files.length, gone, Arrays.stream(added).mapToInt(this::place).toArray());
            return new Files(
                    splice.apply(files, added, new TableFile[splice.newLength()]),
                    refs.spliced(splice, Arrays.stream(added).map(TableFile::segment).toList()));
        }

        private int place(TableFile file) {
            return Rows.firstWhere(0, files.length, i -> TIME_ORDER.compare(files[i], file) >= 0);
        }
    }

    /** Few queries ask for these, so they are made when one does. */
    private static final class Details extends AbstractMap<String, SegmentDetails> {
        private final TableFile[] files;
        private final List<SchemaUse> uses;
        private @Nullable Map<String, SegmentDetails> made;

        Details(TableFile[] files, List<SchemaUse> uses) {
            this.files = files;
            this.uses = uses;
        }

        private synchronized Map<String, SegmentDetails> made() {
            if (made == null) {
                Map<String, Integer> places = new HashMap<>();
                uses.forEach(use -> places.put(use.schema(), places.size()));
                Map<Interval, Integer> chunkSizes = new HashMap<>();
                Map<String, SegmentDetails> details = HashMap.newHashMap(files.length);
                for (TableFile file : Arrays.stream(files).sorted(COMMIT_ORDER).toList()) {
                    int partition = chunkSizes.merge(file.segment().chunk(), 1, Integer::sum) - 1;
                    details.put(file.segment().id(), new SegmentDetails(
                            requireNonNull(places.get(file.schema())), file.committedAt(), partition, file.origin(),
                            file.kind(), file.source()));
                }
                made = Collections.unmodifiableMap(details);
            }
            return made;
        }

        @Override
        public @Nullable SegmentDetails get(Object id) {
            return made().get(id);
        }

        @Override
        public boolean containsKey(Object id) {
            return made().containsKey(id);
        }

        @Override
        public Set<Entry<String, SegmentDetails>> entrySet() {
            return made().entrySet();
        }
    }

    private TableVersion(Files segments, Files ids, Map<String, SegmentSchema> schemas, TableSnapshot snapshot) {
        this.segments = segments;
        this.ids = ids;
        this.schemas = schemas;
        this.snapshot = snapshot;
    }

    static TableVersion empty(String name) {
        Table table = new Table(name, 0, List.of(Field.TIME), Set.of(), List.of());
        return new TableVersion(Files.NONE, Files.NONE, Map.of(), new TableSnapshot(table, List.of(), Map.of()));
    }

    long number() {
        return snapshot.table().version();
    }

    TableSnapshot snapshot() {
        return snapshot;
    }

    TableVersion after(TableDelta delta) {
        Map<String, SegmentSchema> used = new LinkedHashMap<>();
        for (SchemaUse use : delta.uses()) {
            SegmentSchema sent = delta.schemas().get(use.schema());
            used.put(use.schema(), sent != null ? sent : requireNonNull(schemas.get(use.schema())));
        }
        TableState state =
                delta.sameProperties() ? delta.state().with(snapshot.state().properties()) : delta.state();
        List<SegmentSchema> declared = Optional.ofNullable(state.declared()).stream().toList();
        // As in Druid, columns come in the order of the latest time chunk, then of those before it.
        List<SegmentSchema> latestFirst = Stream.concat(
                delta.uses().stream()
                        .sorted(Comparator.comparingLong(SchemaUse::latestChunk).reversed())
                        .map(use -> requireNonNull(used.get(use.schema()))),
                declared.stream()).toList();
        Set<String> metrics = new HashSet<>();
        latestFirst.forEach(schema -> metrics.addAll(schema.aggregators().keySet()));

        Files nextSegments = segments.after(delta, file -> !file.holdsIds());
        Files nextIds = ids.after(delta, TableFile::holdsIds);
        // A view's states are its own affair, and need not agree in type.
        List<Field> fields = SegmentSchema.widestFields(state.properties().source() == null ? latestFirst : declared);
        Table table = new Table(snapshot.table().name(), delta.version(), fields, metrics, nextSegments.refs);
        List<SegmentSchema> oldestFirst = Stream.concat(used.values().stream(), declared.stream()).toList();
        return new TableVersion(nextSegments, nextIds, used, new TableSnapshot(
                table, oldestFirst, new Details(nextSegments.files, delta.uses()), nextIds.refs, state));
    }
}
