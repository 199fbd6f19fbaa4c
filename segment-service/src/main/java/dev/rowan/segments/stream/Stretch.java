package dev.rowan.segments.stream;

import dev.rowan.segments.sink.MemorySegments;
import dev.rowan.segments.sink.RowBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows between two checkpoints. They arrive as batches, which are sealed into a live segment only when a query
 * asks or a moment has passed, and small segments are then merged. Arrivals never wait for either.
 */
final class Stretch {
    /** A part of this many rows is merged no further, which bounds the cost of a merge. */
    private static final int LARGE_ROWS = 50_000;
    /** Parts of up to this many rows cost a query more by their number than by their rows. */
    private static final int SMALL_ROWS = 256;
    /** A merge makes a part at least this many times as large, so that a row is written only a few times. */
    private static final int GROWTH = 4;

    private final Function<RowBatch, LiveSegment> sealer;
    private final Object sealing = new Object();
    private final List<Part> parts = new ArrayList<>();
    private final List<RowBatch> unsealed = new ArrayList<>();
    private final List<RowBatch> hidden = new ArrayList<>();
    private @Nullable Shown afterCommit;

    private record Part(RowBatch rows, LiveSegment live) {
        int size() {
            return rows.rows().size();
        }
    }

    /** @param whole false if there are more rows, which then nothing that came later may be shown without */
    record Shown(List<LiveSegment> segments, boolean whole) {}

    Stretch(Function<RowBatch, LiveSegment> sealer) {
        this.sealer = sealer;
    }

    /** Adds one poll's rows at once. From the first that are not shown on, all wait for the commit. */
    synchronized void add(List<RowBatch> batches, boolean show) {
        (show && hidden.isEmpty() ? unsealed : hidden).addAll(batches);
    }

    synchronized boolean hasHiddenRows() {
        return !hidden.isEmpty();
    }

    /** In the order of their arrival. */
    synchronized List<RowBatch> rows() {
        return Stream.of(parts.stream().map(Part::rows).toList(), unsealed, hidden).flatMap(List::stream).toList();
    }

    Shown shown() {
        synchronized (sealing) {
            seal();
            return sealed();
        }
    }

    /** Lets go of the rows. What has been shown stays, for the queries that read the catalog just before. */
    void committed() {
        synchronized (sealing) {
            synchronized (this) {
                afterCommit = sealed();
                parts.clear();
                unsealed.clear();
                hidden.clear();
            }
        }
    }

    /** For one thread at a time. */
    void tidy() {
        synchronized (sealing) {
            seal();
        }
        List<Part> small = worthMerging();
        if (small.size() > 1) {
            Part merged = partOf(small.stream().map(Part::rows).toList());
            synchronized (this) {
                if (afterCommit == null) {
                    List<Part> replaced = parts.subList(parts.indexOf(small.getFirst()), parts.size());
                    replaced.subList(0, small.size()).clear();
                    replaced.addFirst(merged);
                }
            }
        }
    }

    private synchronized Shown sealed() {
        return afterCommit != null
                ? afterCommit
                : new Shown(parts.stream().map(Part::live).toList(), unsealed.isEmpty() && hidden.isEmpty());
    }

    private void seal() {
        List<RowBatch> batches;
        synchronized (this) {
            batches = List.copyOf(unsealed);
        }
        if (!batches.isEmpty()) {
            Part part = partOf(batches);
            synchronized (this) {
                unsealed.subList(0, batches.size()).clear();
                parts.add(part);
            }
        }
    }

    /** The longest run of the newest parts whose first would grow enough. */
    private synchronized List<Part> worthMerging() {
        int from = parts.size();
        long rows = 0;
        for (int part = parts.size() - 1; part >= 0 && parts.get(part).size() < LARGE_ROWS; part--) {
            int size = parts.get(part).size();
            rows += size;
            from = size <= SMALL_ROWS || rows >= (long) GROWTH * size ? part : from;
        }
        return List.copyOf(parts.subList(from, parts.size()));
    }

    private Part partOf(List<RowBatch> batches) {
        RowBatch rows = MemorySegments.join(batches);
        return new Part(rows, sealer.apply(rows));
    }
}
