package dev.rowan.engine.scan;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.segment.PackedLongs;
import dev.rowan.engine.segment.Rows;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker of a scan. It collects the rows that pass across blocks, so that even a rare filter gives full batches.
 */
final class MorselReader {
    private static final int BLOCK_ROWS = PackedLongs.BLOCK_ROWS;
    /** A block with this many passing rows makes a batch by itself. */
    private static final int DENSE_ROWS = BLOCK_ROWS / 4;

    private final Plan.Scan plan;
    private final ScanFilter terms;
    private final Execution execution;
    private final @Nullable TimeCutoff cutoff;
    private final BatchConsumer consumer;
    private final int batchRows;
    private final Selectors selectors = new Selectors();
    private final Scratch scratch = new Scratch();
    private final long[] mask = new long[PackedFilter.MASK_WORDS];
    private final long[] matches = new long[PackedFilter.MASK_WORDS];
    private int[] passed = new int[0];
    private @Nullable Current current;

    private record Current(SegmentScan scan, SegmentFilter filter, SegmentColumns columns) {}

    MorselReader(
            Plan.Scan plan,
            ScanFilter terms,
            Execution execution,
            @Nullable TimeCutoff cutoff,
            BatchConsumer consumer) {
        this.plan = plan;
        this.terms = terms;
        this.execution = execution;
        this.cutoff = cutoff;
        this.consumer = consumer;
        this.batchRows = execution.engine().batchRows();
    }

    boolean read(TableScan.Morsel morsel) {
        SegmentScan scan = morsel.scan();
        if (isCutOff(scan, morsel.from(), morsel.to() - 1)) {
            return true;
        }
        if (current == null || !current.scan().equals(scan)) {
            SegmentColumns columns = new SegmentColumns(scan.segment(), plan);
            current = new Current(scan, scan.filter(terms, selectors, execution), columns);
        }
        int[] candidates = current.filter().candidates();
        if (candidates != null) {
            return readCandidates(current, candidates, morsel.from(), morsel.to());
        }
        if (cutoff != null && cutoff.descending() && current.filter().packed().isEmpty()) {
            // The newest block usually settles the result, and the others are then skipped.
            for (int to = morsel.to(), from; to > morsel.from(); to = from) {
                from = Math.max(morsel.from(), (to - 1) / BLOCK_ROWS * BLOCK_ROWS);
                if (!emitRange(current, from, to)) {
                    return false;
                }
            }
            return true;
        }
        return current.filter().packed().isEmpty()
                ? emitRange(current, morsel.from(), morsel.to())
                : readBlocks(current, morsel.from(), morsel.to());
    }

    private boolean isCutOff(SegmentScan scan, int firstRow, int lastRow) {
        if (cutoff == null) {
            return false;
        }
        PackedLongs times = scan.segment().times();
        return cutoff.excludes(times.min(firstRow / BLOCK_ROWS), times.max(lastRow / BLOCK_ROWS));
    }

    private boolean readCandidates(Current segment, int[] candidates, int from, int to) {
        int end = insertionPoint(candidates, to);
        for (int next = insertionPoint(candidates, from); next < end; next += batchRows) {
            scratch.reset();
            int count = Math.min(batchRows, end - next);
            int[] list = scratch.ints(count);
            System.arraycopy(candidates, next, list, 0, count);
            Rows rows = Rows.of(list, count);
            for (PackedFilter filter : segment.filter().packed()) {
                rows = filter.refine(rows, scratch);
            }
            if (!emit(segment, rows)) {
                return false;
            }
        }
        return true;
    }

    private static int insertionPoint(int[] rows, int row) {
        int found = Arrays.binarySearch(rows, row);
        return found < 0 ? -found - 1 : found;
    }

    private boolean readBlocks(Current segment, int from, int to) {
        if (passed.length == 0) {
            passed = new int[2 * BLOCK_ROWS + Selector.SLACK];
        }
        int count = 0;
        for (int start = from, end; start < to; start = end) {
            end = Math.min(to, (start / BLOCK_ROWS + 1) * BLOCK_ROWS);
            int matching = filterBlock(segment.filter().packed(), start, end);
            if (count + matching > BLOCK_ROWS || (matching >= DENSE_ROWS && count > 0)) {
                if (!emitPassed(segment, count)) {
                    return false;
                }
                count = 0;
            }
            if (matching == BLOCK_ROWS) {
                if (!emitRange(segment, start, end)) {
                    return false;
                }
            } else if (matching > 0) {
                count = appendPassed(mask, start / BLOCK_ROWS * BLOCK_ROWS, matching, passed, count);
            }
            if (matching >= DENSE_ROWS && count > 0 && count <= batchRows) {
                scratch.reset();
                if (!emit(segment, Rows.of(passed, count).withMask(mask))) {
                    return false;
                }
                count = 0;
            }
        }
        return emitPassed(segment, count);
    }

    /** Sets the mask to the rows of one block that pass, and counts them. */
    private int filterBlock(List<PackedFilter> filters, int start, int end) {
        int block = start / BLOCK_ROWS;
        Arrays.fill(mask, -1);
        for (PackedFilter filter : filters) {
            if (!filter.refine(block, mask, matches)) {
                return 0;
            }
        }
        int matching = 0;
        for (int word = 0; word < mask.length; word++) {
            if (end - start < BLOCK_ROWS) {
                int firstRow = block * BLOCK_ROWS + word * Long.SIZE;
                mask[word] &= lowBits(end - firstRow) & ~lowBits(start - firstRow);
            }
            matching += Long.bitCount(mask[word]);
        }
        return matching;
    }

    private static long lowBits(int count) {
        return count >= Long.SIZE ? -1 : (1L << Math.max(0, count)) - 1;
    }

    private static int appendPassed(long[] mask, int firstRow, int matching, int[] passed, int before) {
        int count = before;
        for (int word = 0; word < mask.length; word++) {
            int base = firstRow + word * Long.SIZE;
            long bits = mask[word];
            if (matching > 2 * mask.length) {
                for (int bit = 0; bit < Long.SIZE; bit += Byte.SIZE) {
                    count = Positions.append((int) (bits >>> bit) & 0xFF, base + bit, passed, count);
                }
            } else {
                // Most words have at most two rows, and writing those without asking spares a mispredicted branch.
                int end = count + Long.bitCount(bits);
                do {
                    passed[count++] = base + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                    passed[count++] = base + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                } while (count < end);
                count = end;
            }
        }
        return count;
    }

    private boolean emitPassed(Current segment, int count) {
        for (int next = 0; next < count; next += batchRows) {
            int size = Math.min(batchRows, count - next);
            if (next > 0) {
                System.arraycopy(passed, next, passed, 0, size);
            }
            scratch.reset();
            if (!emit(segment, Rows.of(passed, size))) {
                return false;
            }
        }
        return true;
    }

    private boolean emitRange(Current segment, int from, int to) {
        for (int start = from, end; start < to; start = end) {
            end = Math.min(Math.min(to, start + batchRows), (start / BLOCK_ROWS + 1) * BLOCK_ROWS);
            scratch.reset();
            if (!emit(segment, Rows.range(start, end - start))) {
                return false;
            }
        }
        return true;
    }

    private boolean emit(Current segment, Rows rows) {
        if (rows.count() == 0 || isCutOff(segment.scan(), rows.first(), rows.last())) {
            return true;
        }
        execution.checkpoint();
        Batch batch = segment.columns().batch(rows, scratch);
        for (Expr condition : segment.filter().remaining()) {
            batch = selectors.of(condition).filter(batch);
            if (batch.size() == 0) {
                return true;
            }
        }
        return consumer.accept(batch);
    }
}
