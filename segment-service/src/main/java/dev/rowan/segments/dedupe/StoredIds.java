package dev.rowan.segments.dedupe;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.connectors.read.Column;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.Deduplication;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.fanout.SegmentTimes;
import dev.rowan.segments.scan.SegmentCache;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ids that one version of a table holds: those in its id files, and those of rows that were loaded without
 * de-duplication but have the columns.
 */
public final class StoredIds {
    /** The schema property that names the columns whose ids went into id files with the segment. */
    static final String RECORDED = "deduplicateBy";

    /** Reading ids from rows is done once for as long as the segment stays open. */
    private static final Cache<Segment, Map<List<Object>, List<IdFile>>> READ_FROM_ROWS =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    final Deduplication rule;
    final Granularity chunks;
    private final TableSnapshot rows;
    private final Table ids;
    private final List<Interval> replaced;
    private final SegmentCache segments;
    private final Map<Interval, Map<String, List<IdFile>>> byChunk = new ConcurrentHashMap<>();

    /**
     * @param chunks the time chunks of the ids, unless the table has some already
     * @param replaced time whose ids do not count, as the write is about to replace it
     */
    public StoredIds(
            Deduplication rule,
            Granularity chunks,
            TableSnapshot table,
            List<Interval> replaced,
            SegmentCache segments) {
        this.rule = rule;
        this.rows = table;
        this.replaced = replaced;
        this.segments = segments;
        ids = new Table(table.table().name(), table.table().version(), Ids.FIELDS, Set.of(), table.ids());
        TableProperties.IdRule known = table.state().properties().deduplication();
        boolean same = known != null && known.columns().equals(rule.columns());
        if (known != null && !same && holdsAnyIn(Interval.subtract(List.of(Interval.ETERNITY), replaced))) {
            throw RowanException.invalid("The table [%s] is de-duplicated by %s, so deduplicateBy cannot be %s. To "
                    + "change it, replace all of the table", ids.name(), known.columns(), rule.columns());
        }
        this.chunks = known != null && same
                ? Granularity.fromJson(requireNonNull(JsonValues.parse(known.chunk())))
                : chunks;
    }

    /** The time within which a repeat is noticed. */
    public Granularity chunks() {
        return chunks;
    }

    long version() {
        return ids.version();
    }

    /** Whether an id file may have ids in these condensed intervals, be they replaced or not. */
    public boolean holdsAnyIn(List<Interval> times) {
        return !SegmentTimes.overlapping(ids, times).isEmpty();
    }

    /** By the id of the segment that they came from. */
    Map<String, List<IdFile>> filesOf(Interval chunk, Execution execution) {
        Map<String, List<IdFile>> files = byChunk.get(chunk);
        if (files == null) {
            files = open(Interval.subtract(List.of(chunk), replaced), execution);
            byChunk.put(chunk, files);
        }
        return files;
    }

    private Map<String, List<IdFile>> open(List<Interval> times, Execution execution) {
        Map<String, List<IdFile>> files = new HashMap<>();
        for (SegmentRef file : SegmentTimes.overlapping(ids, times)) {
            files.put(file.id(), List.of(new IdFile(segments.get(file), Interval.intersect(file.visible(), times))));
        }
        for (SegmentRef segment : SegmentTimes.overlapping(rows.table(), times)) {
            List<Field> key = unrecordedKey(rows.schemaOf(segment));
            long expiry = rule.expiry(rows.detailsOf(segment).committedAt());
            if (!key.isEmpty() && expiry > System.currentTimeMillis()) {
                SegmentSlice slice = new SegmentSlice(
                        segments.get(segment), Interval.subtract(segment.visible(), replaced));
                files.put(segment.id(), READ_FROM_ROWS.get(slice.segment(), _ -> new ConcurrentHashMap<>())
                        .computeIfAbsent(
                                List.of(key, chunks, expiry, slice.visible()),
                                _ -> readFromRows(slice, key, expiry, execution)));
            }
        }
        return files;
    }

    /** Empty where the segment's ids are in id files, or where it lacks a column of the key. */
    private List<Field> unrecordedKey(SegmentSchema schema) {
        List<Field> key = rule.columns().stream()
                .filter(name -> !schema.aggregators().containsKey(name))
                .flatMap(name -> schema.fields().stream().filter(field -> field.name().equals(name)))
                .toList();
        return key.size() < rule.columns().size() || rule.columns().equals(schema.properties().get(RECORDED))
                ? List.of()
                : key;
    }

    private List<IdFile> readFromRows(SegmentSlice slice, List<Field> key, long expiry, Execution execution) {
        IdSet found = new IdSet(expiry, execution);
        List<Field> fields = Stream.concat(Stream.of(Field.TIME), key.stream()).toList();
        Plan.Scan scan = new Plan.Scan(rows.table().name(), fields, Expr.Literal.TRUE);
        execution.stream(TableScan.open(scan, List.of(slice), execution), batch -> {
            List<Column> columns = IntStream.range(1, fields.size())
                    .mapToObj(column -> new Column(fields.get(column).type(), batch.column(column)))
                    .toList();
            Ids read = Fingerprints.of((LongVector) batch.column(0), columns, chunks, expiry).ids();
            found.add(read.sorted(), new BitSet());
            if (found.heldCount() >= IdSet.maxHeld(execution.engine())) {
                found.spill();
            }
            return true;
        });
        List<IdFile> files = new ArrayList<>();
        found.forEachPiece(piece -> files.add(IdFile.temporary(piece, execution.engine())));
        return files;
    }
}
