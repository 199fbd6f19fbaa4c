package dev.rowan.segments.scan;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.PlanInputs;
import dev.rowan.engine.operator.PlanRunner;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.fanout.SegmentTimes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** Runs a fragment on this node's segments, as it is. */
public final class FragmentRunner implements SegmentNode {
    /** A scan of more than this share of the segment cache opens its segments a few at a time. */
    private static final int LONG_SCAN_SHARE = 2;
    private static final int MAX_SEGMENTS_PER_STRETCH = 64;

    private final SegmentCache segments;
    private final ExternalTables files;

    FragmentRunner(SegmentCache segments) {
        this(segments, ExternalTables.NONE);
    }

    public FragmentRunner(SegmentCache segments, ExternalTables files) {
        this.segments = segments;
        this.files = files;
    }

    @Override
    public void run(Fragment fragment, Execution execution, BatchConsumer consumer) {
        execution.stream(open(fragment, execution), consumer);
    }

    /** The rows of a whole, optimized plan, whichever nodes its segments are placed on. */
    public RowSource open(Plan plan, Catalog catalog, Execution execution) {
        return open(
                new Fragment(plan, SegmentTimes.segmentsRead(plan, catalog), Map.of(), QueryOptions.UNCACHED),
                execution);
    }

    public RowSource open(Fragment fragment, Execution execution) {
        Inputs inputs = new Inputs(fragment, execution);
        return new PlanRunner(execution, inputs).open(inputs.withoutLongScans(fragment.plan()));
    }

    private final class Inputs implements PlanInputs {
        private final Fragment fragment;
        private final Execution execution;
        private final Map<String, Plan.Scan> longScans = new HashMap<>();

        Inputs(Fragment fragment, Execution execution) {
            this.fragment = fragment;
            this.execution = execution;
        }

        Plan withoutLongScans(Plan plan) {
            if (plan instanceof Plan.Scan scan
                    && (scan.external() || segmentsOf(scan).size() > segments.capacity() / LONG_SCAN_SHARE)) {
                String name = "long scan " + longScans.size();
                longScans.put(name, scan);
                return new Plan.Input(name, scan.types());
            }
            return Plans.replaceInputs(plan, this::withoutLongScans);
        }

        private List<SegmentRef> segmentsOf(Plan.Scan scan) {
            return fragment.segments().getOrDefault(scan.table(), List.of());
        }

        @Override
        public List<SegmentSlice> segments(Plan.Scan scan) {
            return segments.slices(segmentsOf(scan), execution);
        }

        @Override
        public RowSource input(Plan.Input input) {
            Plan.Scan scan = longScans.get(input.name());
            if (scan == null) {
                return RowSource.of(requireNonNull(fragment.inputs().get(input.name())));
            }
            return scan.external() ? files.open(scan, execution) : stretches(scan);
        }

        /** Each morsel is a stretch of segments, which are held only while it is read. */
        private RowSource stretches(Plan.Scan scan) {
            int length = Math.min(MAX_SEGMENTS_PER_STRETCH, segments.capacity());
            List<List<SegmentRef>> stretches = segmentsOf(scan).stream().gather(Gatherers.windowFixed(length)).toList();
            return RowSource.of(stretches.size(), false, consumer -> stretch -> {
                RowSource rows = TableScan.open(scan, segments.slices(stretches.get(stretch), execution), execution);
                return IntStream.range(0, rows.morselCount()).allMatch(rows.open(consumer)::read);
            });
        }
    }
}
