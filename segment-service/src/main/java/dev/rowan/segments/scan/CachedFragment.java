package dev.rowan.segments.scan;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.codec.BatchCodec;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.scan.TimeRanges;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.fanout.SegmentTimes;
import dev.rowan.fanout.TwoStepAggregation;
import dev.rowan.fanout.wire.FragmentCodec;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rewrites a fragment so that each aggregation merges cached states with those of the segments that have none. */
final class CachedFragment {
    /** Smaller segments are scanned about as fast as their states are merged. */
    static final long MIN_SEGMENT_ROWS = 20_000;
    /** A segment costs more alone than among the others, so a long table is cached over several queries. */
    static final int MAX_SEGMENTS_ADDED = 32;

    private static final long MIN_ROWS_PER_GROUP = 20;
    private static final long MAX_RESULT_BYTES = 1 << 20;
    /** One fragment adds at most this share of the cache. */
    private static final int CACHE_SHARE = 4;

    private final Fragment fragment;
    private final SegmentNode node;
    private final ResultCache cache;
    private final Execution execution;
    private final Map<String, List<SegmentRef>> segments;
    private final Map<String, List<Batch>> inputs;
    private long heldBytes;

    CachedFragment(Fragment fragment, SegmentNode node, ResultCache cache, Execution execution) {
        this.fragment = fragment;
        this.node = node;
        this.cache = cache;
        this.execution = execution;
        this.segments = new HashMap<>(fragment.segments());
        this.inputs = new HashMap<>(fragment.inputs());
    }

    Fragment rewrite() {
        return new Fragment(rewrite(fragment.plan()), segments, inputs, fragment.options());
    }

    private Plan rewrite(Plan plan) {
        if (plan instanceof Plan.Aggregate aggregate
                && aggregate.step() != Plan.Step.FINAL
                && source(aggregate.input()) instanceof Plan.Scan scan) {
            return rewrite(aggregate, scan);
        }
        return Plans.replaceInputs(plan, this::rewrite);
    }

    /** What lies below the steps that take each row by itself. */
    private static Plan source(Plan plan) {
        boolean rowByRow = plan instanceof Plan.Filter
                || plan instanceof Plan.Project
                || plan instanceof Plan.Unnest
                || plan instanceof Plan.Expand;
        return rowByRow ? source(Plans.inputs(plan).getFirst()) : plan;
    }

    private static Plan withScan(Plan plan, Plan.Scan scan) {
        return plan instanceof Plan.Scan ? scan : Plans.replaceInputs(plan, input -> withScan(input, scan));
    }

    private Plan rewrite(Plan.Aggregate aggregate, Plan.Scan scan) {
        List<SegmentRef> all = segments.getOrDefault(scan.table(), List.of());
        if (all.stream().noneMatch(segment -> segment.rows() >= MIN_SEGMENT_ROWS)) {
            return aggregate;
        }
        Plan partial = TwoStepAggregation.partial(aggregate, aggregate.input());
        Plan.Scan timeless = new Plan.Scan(scan.table(), scan.fields(), Functions.and(TimeRanges.otherTerms(scan)));
        String digest = digest(withScan(partial, timeless));
        if (!cache.admits(digest, fragment.options().populateCache())) {
            return aggregate;
        }
        List<Interval> range = TimeRanges.of(scan);
        Aggregation aggregation = new Aggregation(partial, scan.table(), digest);
        List<SegmentRef> uncached = new ArrayList<>();
        for (SegmentRef segment : all) {
            if (segment.rows() < MIN_SEGMENT_ROWS || !aggregation.addStatesOf(segment, range)) {
                uncached.add(segment);
            }
        }
        if (uncached.size() == all.size()) {
            return aggregate;
        }
        // A slash cannot be part of a table's name.
        String name = scan.table() + "/cached " + inputs.size();
        inputs.put(name, aggregation.states);
        segments.put(name, uncached);
        Plan scanned = withScan(partial, new Plan.Scan(name, scan.fields(), scan.filter()));
        Plan cached = new Plan.Input(name, partial.types());
        return TwoStepAggregation.merge(
                aggregate, uncached.isEmpty() ? cached : new Plan.UnionAll(List.of(cached, scanned)));
    }

    private static String digest(Plan plan) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(FragmentCodec.identity(plan)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Gathers one aggregation's states, segment by segment. */
    private final class Aggregation {
        private final Plan partial;
        private final String table;
        private final String digest;
        private final BatchCodec codec;
        private final List<Batch> states = new ArrayList<>();
        private boolean populates = fragment.options().populateCache();
        private int added;

        Aggregation(Plan partial, String table, String digest) {
            this.partial = partial;
            this.table = table;
            this.digest = digest;
            this.codec = new BatchCodec(partial.types());
        }

        /** Returns false if the segment is left to be scanned. */
        boolean addStatesOf(SegmentRef segment, List<Interval> range) {
            if (heldBytes > cache.maxBytes() / CACHE_SHARE) {
                return false;
            }
            ResultCache.Key key = new ResultCache.Key(digest, segment.id(), SegmentTimes.overlap(segment, range));
            byte[] encoded = fragment.options().useCache() ? cache.get(key) : null;
            if (encoded == null && populates && added < MAX_SEGMENTS_ADDED) {
                added++;
                encoded = compute(segment, key);
            }
            if (encoded != null) {
                heldBytes += encoded.length;
                states.add(codec.decode(encoded));
            }
            return encoded != null;
        }

        private byte @Nullable [] compute(SegmentRef segment, ResultCache.Key key) {
            BatchBuilder groups = new BatchBuilder(partial.types());
            Fragment alone = new Fragment(partial, Map.of(table, List.of(segment)), Map.of(), fragment.options());
            node.run(alone, execution, batch -> {
                groups.add(batch);
                populates = groups.size() <= segment.rows() / MIN_ROWS_PER_GROUP && groups.bytes() <= MAX_RESULT_BYTES;
                return populates;
            });
            if (!populates) {
                cache.giveUp(digest);
                return null;
            }
            byte[] encoded = codec.encode(groups.build());
            cache.put(key, encoded);
            return encoded;
        }
    }
}
