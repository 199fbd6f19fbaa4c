package dev.rowan.engine.scan;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.segment.Rows;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.StringColumn;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.vector.Dictionary;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads segments as morsels, in the order given and by time within each. */
public final class TableScan implements RowSource {
    private static final int MIN_MORSEL_ROWS = 1 << 14;
    private static final int MAX_MORSEL_ROWS = 1 << 18;
    /** A top-N by time usually ends within its first morsel, so those are short. */
    private static final int CUTOFF_MORSEL_ROWS = 1 << 16;

    private static final int MAX_MORSEL_VALUES = 1 << 21;
    private static final int MORSELS_PER_WORKER = 8;

    private final Plan.Scan scan;
    private final ScanFilter filter;
    private final Execution execution;
    private final @Nullable TimeCutoff cutoff;
    private final List<SegmentScan> segments = new ArrayList<>();
    private final List<Morsel> morsels = new ArrayList<>();

    record Morsel(SegmentScan scan, int from, int to) {}

    public static RowSource open(Plan.Scan scan, List<SegmentSlice> slices, Execution execution) {
        return new TableScan(scan, slices, execution, null);
    }

    /** For a top-N by time: the morsels come from the wanted end on, and those that cannot matter are skipped. */
    public static RowSource open(Plan.Scan scan, List<SegmentSlice> slices, Execution execution, TimeCutoff cutoff) {
        return new TableScan(scan, slices, execution, cutoff);
    }

    private TableScan(Plan.Scan scan, List<SegmentSlice> slices, Execution execution, @Nullable TimeCutoff cutoff) {
        this.scan = scan;
        this.filter = new ScanFilter(scan);
        this.execution = execution;
        this.cutoff = cutoff;
        List<Interval> times = TimeRanges.of(scan);
        long rows = 0;
        for (SegmentSlice slice : slices) {
            segments.add(new SegmentScan(slice, scan.fields(), times));
            rows += segments.getLast().rowCount();
        }
        int morselRows = morselRows(rows);
        for (SegmentScan segment : segments) {
            for (Rows range : segment.ranges()) {
                for (int from = range.first(), end = from + range.count(); from < end; from = morsels.getLast().to()) {
                    morsels.add(new Morsel(segment, from, Math.min(end, (from / morselRows + 1) * morselRows)));
                }
            }
        }
        if (cutoff != null && cutoff.descending()) {
            Collections.reverse(morsels);
        }
    }

    private int morselRows(long rows) {
        long even = rows / ((long) execution.engine().parallelism() * MORSELS_PER_WORKER);
        int most = Math.min(
                cutoff == null ? MAX_MORSEL_ROWS : CUTOFF_MORSEL_ROWS, MAX_MORSEL_VALUES / (scan.fields().size() + 1));
        return Integer.highestOneBit((int) Math.max(Math.min(even, most), MIN_MORSEL_ROWS));
    }

    @Override
    public int morselCount() {
        return morsels.size();
    }

    @Override
    public List<Dictionary> dictionaries(int column) {
        List<Dictionary> dictionaries = new ArrayList<>();
        for (SegmentScan segment : segments) {
            Segment.Column stored = segment.segment().column(scan.fields().get(column).name());
            if (stored != null && segment.rowCount() > 0) {
                if (!(stored.values() instanceof StringColumn strings)) {
                    return List.of();
                }
                dictionaries.add(strings.dictionary());
            }
        }
        return dictionaries;
    }

    @Override
    public Reader open(BatchConsumer consumer) {
        MorselReader reader = new MorselReader(scan, filter, execution, cutoff, consumer);
        return morsel -> reader.read(morsels.get(morsel));
    }
}
