package dev.rowan.engine.scan;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.segment.ArrayColumn;
import dev.rowan.engine.segment.BitmapIndex;
import dev.rowan.engine.segment.DoubleColumn;
import dev.rowan.engine.segment.LongColumn;
import dev.rowan.engine.segment.NullBits;
import dev.rowan.engine.segment.PackedLongs;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.Segment.Column;
import dev.rowan.engine.segment.StringColumn;
import dev.rowan.engine.segment.ValueRanges;
import dev.rowan.engine.vector.Dictionary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one segment answers a filter.
 *
 * @param candidates where an index narrowed the rows down, the ascending rows that can pass
 * @param packed tests on the stored values
 * @param remaining conditions to evaluate on the rows that are left
 */
record SegmentFilter(int @Nullable [] candidates, List<PackedFilter> packed, List<Expr> remaining) {
    private static final SegmentFilter EVERYTHING = new SegmentFilter(null, List.of(), List.of());
    private static final SegmentFilter NOTHING = new SegmentFilter(new int[0], List.of(), List.of());

    /** A term whose wanted values or ids are known. A multi-value column has none to test row by row. */
    private record Resolved(
            Expr condition, ValueRanges wanted, @Nullable PackedLongs values, @Nullable NullBits nulls) {}

    static SegmentFilter plan(SegmentScan scan, ScanFilter filter, Selectors selectors, Execution execution) {
        if (filter.terms().isEmpty()) {
            return EVERYTHING;
        }
        List<Resolved> resolved = new ArrayList<>();
        List<Expr> remaining = new ArrayList<>();
        BitmapIndex.Match best = null;
        Resolved indexed = null;
        for (ScanFilter.Term term : cheapestFirst(filter, scan)) {
            Segment.Column column = storedColumn(term, scan);
            long rows = best == null ? scan.rowCount() : Math.min(scan.rowCount(), best.rowCount());
            Resolved known =
                    column == null || cost(term, scan) > rows ? null : resolve(term, column, selectors, execution);
            if (column == null || known == null) {
                remaining.add(term.condition());
                continue;
            }
            if (known.wanted().count() == 0) {
                return NOTHING;
            }
            resolved.add(known);
            // Indexes leave nulls out, and for strings null is an id that can be wanted.
            boolean wantsNull = known.nulls() == null && known.wanted().contains(Dictionary.NULL_ID);
            BitmapIndex index = wantsNull ? null : column.index();
            BitmapIndex.Match match = index == null ? null : index.match(known.wanted());
            if (match != null && match.rowCount() < rows) {
                best = match;
                indexed = known;
            }
        }
        List<PackedFilter> packed = new ArrayList<>();
        for (Resolved term : resolved) {
            if (best != null && best.exact() && term.equals(indexed)) {
                continue;
            }
            if (term.values() != null && PackedFilter.suits(term.wanted(), scan.rowCount())) {
                packed.add(new PackedFilter(term.values(), term.nulls(), term.wanted()));
            } else {
                remaining.addFirst(term.condition());
            }
        }
        // A term can guard the ones after it, as a test for zero guards a division.
        List<Expr> inOrder = filter.terms().stream().map(ScanFilter.Term::condition)
                .filter(condition -> containsSame(remaining, condition)).toList();
        return new SegmentFilter(best == null ? null : best.rows(), packed, inOrder);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing long IN lists by value would cost more than the filter.
    private static boolean containsSame(List<Expr> conditions, Expr wanted) {
        for (Expr condition : conditions) {
            if (condition == wanted) {
                return true;
            }
        }
        return false;
    }

    private static List<ScanFilter.Term> cheapestFirst(ScanFilter filter, SegmentScan scan) {
        List<ScanFilter.Term> terms = new ArrayList<>(filter.terms());
        terms.sort(Comparator.comparingLong(term -> cost(term, scan)));
        return terms;
    }

    private static long cost(ScanFilter.Term term, SegmentScan scan) {
        Segment.Column column = storedColumn(term, scan);
        return column != null && term instanceof ScanFilter.OnText text
                ? text.strings().cost(stringsOf(column).dictionary())
                : 0;
    }

    private static @Nullable Column storedColumn(ScanFilter.Term term, SegmentScan scan) {
        return switch (term) {
            case ScanFilter.OnLongs longs -> scan.storedAsWanted(longs.column());
            case ScanFilter.OnDecimals decimals -> scan.storedAsWanted(decimals.column());
            case ScanFilter.OnText text -> scan.storedAsWanted(text.column());
            case ScanFilter.OnRows _ -> null;
        };
    }

    private static StringColumn stringsOf(Segment.Column column) {
        return (StringColumn) (column.values() instanceof ArrayColumn lists ? lists.elements() : column.values());
    }

    private static @Nullable Resolved resolve(
            ScanFilter.Term term, Segment.Column column, Selectors selectors, Execution execution) {
        if (term instanceof ScanFilter.OnLongs longs) {
            LongColumn stored = (LongColumn) column.values();
            return new Resolved(term.condition(), longs.values(), stored.values(), stored.nulls());
        }
        if (term instanceof ScanFilter.OnDecimals decimals) {
            DoubleColumn stored = (DoubleColumn) column.values();
            return stored.isDecimal()
                    ? new Resolved(term.condition(), decimals.codes().codesIn(stored), stored.codes(), stored.nulls())
                    : null;
        }
        StringCondition condition = ((ScanFilter.OnText) term).strings();
        StringColumn stored = stringsOf(column);
        ValueRanges ids = condition.idsIn(stored.dictionary(), () -> selectors.of(condition.condition()), execution);
        PackedLongs rowIds = column.values() instanceof StringColumn ? stored.ids() : null;
        return ids == null ? null : new Resolved(term.condition(), ids, rowIds, null);
    }
}
