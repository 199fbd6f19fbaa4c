package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.CommitRecord;
import dev.rowan.contracts.catalog.SchemaUse;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableFile;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.database.Columns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The next version of one table, while the rules work it out. */
final class Draft {
    final String table;
    final Version before;
    final Map<String, Entry> ended = new LinkedHashMap<>();
    final Map<String, TableFile> begun = new LinkedHashMap<>();
    /** The JSON of the documents that the new version brings, by id. */
    final Map<String, String> documents = new HashMap<>();
    final Map<StreamPosition.Key, StreamPosition> positions = new LinkedHashMap<>();
    final Map<String, Long> views;
    ChangeKind kind = ChangeKind.MAINTAIN;
    long undoes;
    List<Interval> replaced = List.of();
    List<Interval> expired;

    private final Facts facts;
    private final Map<String, Object> values = new HashMap<>();
    private final Map<SegmentSchema, String> schemaIds = new HashMap<>();
    private @Nullable String properties;
    private @Nullable String declared;

    Draft(String table, Facts facts) {
        this.table = table;
        this.facts = facts;
        this.before = facts.newest(table);
        StoredState state = before.state();
        state.positions().forEach(position -> positions.put(position.key(), position));
        views = new TreeMap<>(state.views());
        expired = state.expired();
        properties = state.properties();
        declared = state.declared();
    }

    TableProperties properties() {
        return properties == null ? TableProperties.NONE : document(properties, TableProperties.class);
    }

    void setProperties(TableProperties other) {
        if (!other.equals(properties())) {
            properties = other.equals(TableProperties.NONE) ? null : store(other);
        }
    }

    @Nullable SegmentSchema declared() {
        return declared == null ? null : schema(declared);
    }

    void declare(@Nullable SegmentSchema schema) {
        if (!Objects.equals(schema, declared())) {
            declared = schema == null ? null : store(schema);
        }
    }

    SegmentSchema schema(String id) {
        return document(id, SegmentSchema.class);
    }

    void end(Entry entry) {
        ended.put(entry.id(), entry);
    }

    /** Takes the time out of a file. It goes altogether if none of its rows can lie in what is left. */
    void narrow(Entry entry, List<Interval> time) {
        SegmentRef segment = entry.segment();
        List<Interval> left = Interval.subtract(segment.visible(), time);
        if (!left.equals(segment.visible()) && ended.putIfAbsent(entry.id(), entry) == null
                && new Interval(segment.minTime(), segment.maxTime() + 1).overlapsAny(left)) {
            begin(entry.file().visibleIn(left));
        }
    }

    void begin(TableFile file) {
        begun.put(file.segment().id(), file);
    }

    /** @param schema null for a file of ids */
    void beginNew(SegmentRef segment, @Nullable SegmentSchema schema, @Nullable String source, long version, long now) {
        String id = schema == null ? TableFile.NO_SCHEMA : schemaIds.computeIfAbsent(schema, this::store);
        begin(new TableFile(segment, id, version, begun.size(), kind, now, source));
    }

    Stream<TableFile> endedFiles() {
        return ended.values().stream().map(Entry::file);
    }

    List<SchemaUse> uses() {
        Map<String, SchemaUse> uses = new LinkedHashMap<>();
        before.state().uses().forEach(use -> uses.put(use.schema(), use));
        BinaryOperator<SchemaUse> sum = (one, other) -> new SchemaUse(
                one.schema(), one.segments() + other.segments(), Math.max(one.latestChunk(), other.latestChunk()));
        BiConsumer<TableFile, Integer> count = (file, change) -> uses.merge(
                file.schema(), new SchemaUse(file.schema(), change, file.segment().chunk().start()), sum);
        endedFiles().forEach(file -> count.accept(file, -1));
        begun.values().forEach(file -> count.accept(file, 1));
        uses.remove(TableFile.NO_SCHEMA);
        return uses.values().stream().filter(use -> use.segments() > 0).toList();
    }

    /** How many of the earlier files of ids stay, whole or narrowed. */
    int earlierIdFiles() {
        return before.state().idFiles() - (int) endedFiles()
                .filter(file -> file.holdsIds() && !begun.containsKey(file.segment().id())).count();
    }

    StoredState state() {
        long idFiles = before.state().idFiles() + begun.values().stream().filter(TableFile::holdsIds).count()
                - endedFiles().filter(TableFile::holdsIds).count();
        return new StoredState(
                properties, declared, List.copyOf(positions.values()), views, expired, uses(), (int) idFiles);
    }

    boolean changesAnything() {
        return !ended.isEmpty() || !begun.isEmpty() || undoes != 0 || !state().equals(before.state());
    }

    CommitRecord record(long version, long now, String author) {
        List<SegmentRef> gone = endedFiles().filter(file -> !file.holdsIds()).map(TableFile::segment).toList();
        List<SegmentRef> come =
                begun.values().stream().filter(file -> !file.holdsIds()).map(TableFile::segment).toList();
        List<Interval> touched = new ArrayList<>(replaced);
        if (replaced.isEmpty()) {
            Stream.concat(gone.stream(), come.stream()).forEach(segment -> touched.addAll(segment.visible()));
        }
        long rows = before.rows() + come.stream().mapToLong(SegmentRef::rows).sum()
                - gone.stream().mapToLong(SegmentRef::rows).sum();
        // Time travel needs a table's versions in order of time, whatever the clocks of the replicas say.
        return new CommitRecord(
                table, version, Math.max(now, before.committedAt()), kind, author, Interval.condense(touched),
                before.rows(), rows, come.size(), gone.size(), undoes, 0);
    }

    private String store(Object value) {
        String json = Columns.toJson(value);
        String id = Documents.idOf(json);
        documents.put(id, json);
        values.put(id, value);
        return id;
    }

    private <T> T document(String id, Class<T> type) {
        return type.cast(values.computeIfAbsent(id, _ -> facts.document(id, type)));
    }
}
