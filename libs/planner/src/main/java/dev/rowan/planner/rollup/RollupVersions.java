package dev.rowan.planner.rollup;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.PastTable;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Sorts the segments of one snapshot of a rollup, and remembers the result for the queries that share the snapshot. */
final class RollupVersions {
    /** The property of a view's schema that has the types of the columns that its states were made from. */
    static final String INPUTS = "inputs";

    private static final Cache<TableSnapshot, RollupVersions> BY_SNAPSHOT =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private final RollupDefinition defined;
    private @Nullable RollupVersion last;
    private @Nullable RollupVersion committed;
    private @Nullable Table lastSource;

    private RollupVersions(RollupDefinition defined) {
        this.defined = defined;
    }

    static Optional<RollupVersion> of(String name, TableSnapshot snapshot, RollupCatalog catalog) {
        if (!RollupDefinition.isRollup(snapshot)) {
            return Optional.empty();
        }
        RollupVersions versions =
                BY_SNAPSHOT.get(snapshot, _ -> new RollupVersions(RollupDefinition.of(snapshot).orElseThrow()));
        String source = snapshot.state().properties().source();
        if (source == null) {
            return Optional.of(versions.ofTable(name, snapshot, catalog));
        }
        String sourceThen = PastTable.named(name).map(past -> new PastTable(source, past.time()).name()).orElse(source);
        return catalog.existing(sourceThen).map(rows -> versions.ofView(name, snapshot, rows, catalog));
    }

    /** Lookups were applied as the rows came. Only those in the expressions over the groups are needed now. */
    private synchronized RollupVersion ofTable(String name, TableSnapshot snapshot, Catalog catalog) {
        RollupDefinition current = defined.withLookups(
                Maps.toMap(defined.lookups().keySet(), lookup -> catalog.lookup(lookup).orElse(Map.of())));
        if (last != null && last.name().equals(name) && last.definition().lookups().equals(current.lookups())) {
            return last;
        }
        RollupPlan plan = RollupCompiler.compile(current);
        List<SegmentRef> segments = snapshot.table().segments();
        boolean readable = segments.stream().map(segment -> snapshot.detailsOf(segment).schema()).distinct()
                .allMatch(schema -> knows(plan, snapshot.schemas().get(schema)));
        Segments stored = new Segments(segments, List.of(), List.of(), List.of());
        String failure = readable ? null : "its files have other columns than its definition gives";
        for (String lookup : plan.looksUpWhenRead() ? defined.lookups().keySet() : Set.<String>of()) {
            failure = catalog.lookup(lookup).isEmpty() ? "the lookup [" + lookup + "] is not found" : failure;
        }
        last = version(name, snapshot, current, 0, plan, stored, failure);
        return last;
    }

    /** Each query of a stream has a snapshot of its own, in which only the live segments are new. */
    @SuppressWarnings("ReferenceEquality")
    private synchronized RollupVersion ofView(String name, TableSnapshot view, TableSnapshot source, Catalog catalog) {
        Table table = source.table();
        if (last != null && lastSource == table && last.name().equals(name)) {
            return last;
        }
        RollupDefinition definition = defined.over(table.fields());
        if (committed == null || lastSource == null || lastSource.version() != table.version()
                || !committed.name().equals(name) || !committed.definition().inputs().equals(definition.inputs())) {
            committed = ofCommitted(name, view, source, definition, catalog);
        }
        lastSource = table;
        last = committed.withLive(table.segments().stream().filter(SegmentRef::live).toList());
        return last;
    }

    private RollupVersion ofCommitted(
            String name, TableSnapshot view, TableSnapshot source, RollupDefinition definition, Catalog catalog) {
        String failure = RollupDefinition.isRollup(source) ? "its table has been replaced by a rollup" : null;
        RollupPlan plan;
        try {
            plan = RollupCompiler.compile(sharingLookups(definition, catalog));
        } catch (RowanException e) {
            plan = RollupCompiler.compile(defined);
            failure = "its query does not suit the types that its table's columns have now: " + e.getMessage();
        }
        long created = source.state().views().getOrDefault(name, 0L);
        return version(name, view, definition, created, plan, sort(view, source.table(), plan), failure);
    }

    /** A query's lookup is then the very same map as the view's, and the two are compared in no time. */
    private static RollupDefinition sharingLookups(RollupDefinition definition, Catalog catalog) {
        return definition.withLookups(Maps.transformEntries(
                definition.lookups(), (name, pinned) -> catalog.lookup(name).filter(pinned::equals).orElse(pinned)));
    }

    private record Segments(
            List<SegmentRef> states, List<SegmentRef> current, List<SegmentRef> covered, List<SegmentRef> pending) {}

    private static Segments sort(TableSnapshot view, Table source, RollupPlan plan) {
        List<Boolean> fits = view.schemas().stream()
                .map(schema -> inputTypes(plan).equals(schema.properties().get(INPUTS)) && knows(plan, schema))
                .toList();
        Set<String> held = source.segments().stream().map(SegmentRef::id).collect(Collectors.toSet());
        Set<String> covered = new HashSet<>();
        Set<String> stale = new HashSet<>();
        for (SegmentRef state : view.table().segments()) {
            SegmentDetails details = view.detailsOf(state);
            if (held.contains(details.source())) {
                (fits.get(details.schema()) ? covered : stale).add(details.source());
            }
        }
        covered.removeAll(stale);
        Segments sorted = new Segments(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (SegmentRef state : view.table().segments()) {
            String origin = view.detailsOf(state).source();
            if (StateLayout.partOf(state) != StateLayout.NO_GROUPS && !stale.contains(origin)) {
                sorted.states().add(state);
                if (covered.contains(origin)) {
                    sorted.current().add(state);
                }
            }
        }
        source.segments().stream()
                .filter(rows -> !rows.live())
                .forEach(rows -> (covered.contains(rows.id()) ? sorted.covered() : sorted.pending()).add(rows));
        return sorted;
    }

    static String inputTypes(RollupPlan plan) {
        return JsonMapper.shared().writeValueAsString(plan.inputs().stream()
                .collect(Collectors.toMap(Field::name, Field::type, (first, _) -> first, TreeMap::new)));
    }

    private static boolean knows(RollupPlan plan, SegmentSchema schema) {
        return schema.fields().stream()
                .allMatch(field -> field.equals(StateLayout.PART) || plan.layout().fields().contains(field));
    }

    private static RollupVersion version(
            String name,
            TableSnapshot snapshot,
            RollupDefinition definition,
            long created,
            RollupPlan plan,
            Segments segments,
            @Nullable String failure) {
        long version = snapshot.table().version();
        List<Field> stored = plan.layout().fields();
        return new RollupVersion(
                definition,
                created,
                plan,
                new Table(name, version, plan.fields(), plan.metrics(), standIn(name, segments)),
                new Table(name + RollupVersion.STATES, version, stored, Set.of(), segments.states()),
                new Table(name + RollupVersion.CURRENT, version, stored, Set.of(), segments.current()),
                new Table(name + RollupVersion.PENDING, version, plan.inputs(), Set.of(), segments.pending()),
                Interval.subtract(List.of(Interval.ETERNITY), snapshot.state().expired()),
                new TimeCuts(plan.layout().grain(), segments.covered()),
                failure);
    }

    /** Any file may hold a piece of any group, so the groups are described as one segment, which has no file. */
    private static List<SegmentRef> standIn(String name, Segments segments) {
        List<SegmentRef> all = Stream.concat(segments.states().stream(), segments.pending().stream()).toList();
        Interval chunk = all.stream().map(SegmentRef::chunk)
                .reduce((a, b) -> new Interval(Math.min(a.start(), b.start()), Math.max(a.end(), b.end())))
                .orElse(Interval.ETERNITY);
        return List.of(new SegmentRef(
                name, SegmentRef.NO_FILE, chunk, List.of(Interval.ETERNITY), chunk.start(), chunk.end() - 1,
                segments.states().stream().mapToLong(SegmentRef::rows).sum(),
                segments.states().stream().mapToLong(SegmentRef::bytes).sum()));
    }
}
