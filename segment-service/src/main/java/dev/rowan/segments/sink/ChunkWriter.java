package dev.rowan.segments.sink;

import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.group.RowHashes;
import dev.rowan.engine.operator.sort.Sort;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rolls up some rows of one time chunk, divides them among segments and has those written. */
final class ChunkWriter {
    /** A load of up to this many rows is ordered by its dimensions too, as Druid orders it. */
    static final int FEW_ROWS = 100_000;

    private static final int STAGED_SHARE = 16;

    private final Execution execution;
    private final Partitioning partitioning;
    private final @Nullable Rollup rollup;
    private final SegmentUploads uploads;

    ChunkWriter(Execution execution, Partitioning partitioning, @Nullable Rollup rollup, SegmentUploads uploads) {
        this.execution = execution;
        this.partitioning = partitioning;
        this.rollup = rollup;
        this.uploads = uploads;
    }

    /** @param release lets go of the pieces, and is run as soon as they are no longer needed */
    void write(Interval chunk, RowLayout.Snapshot layout, List<Piece> pieces, boolean isSmall, Runnable release) {
        if (rollup == null) {
            partition(new Target(chunk, layout, isSmall), pieces, release);
            return;
        }
        Rollup.Result merged = rollup.merge(layout.fields(), layout.keyCount(), source(layout, pieces));
        RowLayout.Snapshot stored = new RowLayout.Snapshot(merged.fields(), layout.keyCount());
        try (Staging<Integer> rolledUp = new Staging<>(execution, () -> stored)) {
            regroup(merged.rows(), stored, 1, rolledUp);
            release.run();
            List<Piece> rows = rolledUp.take(0);
            // Groups come in no fixed order, so only their dimensions can settle it.
            partition(new Target(chunk, stored, true), rows, () -> rolledUp.release(rows));
        }
    }

    private record Target(Interval chunk, RowLayout.Snapshot layout, boolean byDimensions) {}

    private void partition(Target target, List<Piece> pieces, Runnable release) {
        boolean hashed = partitioning.kind() == Partitioning.Kind.HASHED;
        int shards = partitioning.shards() > 0
                ? partitioning.shards()
                : Math.toIntExact(Math.ceilDiv(Piece.rowsOf(pieces), partitioning.rowsPerSegment()));
        if (partitioning.kind() == Partitioning.Kind.RANGE
                && (shards > 1 || Piece.bytesOf(pieces) > uploads.maxSegmentBytes())) {
            partitionByRange(target, pieces, shards, release);
            return;
        }
        if (!hashed || shards == 1) {
            int maxRows = hashed ? Integer.MAX_VALUE : partitioning.rowsPerSegment();
            writeSegments(target, Piece.cut(pieces, maxRows, uploads.maxSegmentBytes()));
            release.run();
            return;
        }
        try (Staging<Integer> byShard = new Staging<>(execution, target::layout)) {
            regroup(source(target.layout(), pieces), target.layout(), shards, byShard);
            release.run();
            List<List<Piece>> segments = new ArrayList<>();
            for (int shard = 0; shard < shards; shard++) {
                segments.addAll(Piece.cut(byShard.take(shard), Integer.MAX_VALUE, uploads.maxSegmentBytes()));
            }
            writeSegments(target, segments);
        }
    }

    /** Sorting and cutting gives even segments however skewed the values are. Each is then put back in time order. */
    private void partitionByRange(Target target, List<Piece> pieces, int shards, Runnable release) {
        RowLayout.Snapshot layout = target.layout();
        List<String> names = layout.fields().stream().map(Field::name).toList();
        List<SortKey> keys = Stream.concat(partitioning.dimensions().stream(), Stream.of(Field.TIME.name()))
                .distinct()
                .map(names::indexOf)
                .filter(column -> column >= 0)
                .map(column -> SortKey.of(column, false))
                .toList();
        int rows = Math.toIntExact(Math.ceilDiv(Piece.rowsOf(pieces), shards));
        try (Staging<Integer> sorted = new Staging<>(execution, target::layout)) {
            RowSource inOrder = Sort.run(source(layout, pieces), layout.types(), keys, Plan.NO_LIMIT, execution);
            release.run();
            regroup(inOrder, layout, 1, sorted);
            writeSegments(target, Piece.cut(sorted.take(0), rows, uploads.maxSegmentBytes()));
        }
    }

    private void writeSegments(Target target, List<List<Piece>> segments) {
        execution.parallel(segments.size(), () -> job -> {
            uploads.write(
                    target.chunk(), target.layout(), segments.get(job), target.byDimensions(),
                    partitioning.rangeColumns());
            return true;
        });
    }

    private RowSource source(RowLayout.Snapshot layout, List<Piece> pieces) {
        List<List<Piece>> runs = Piece.cut(pieces, Batch.MAX_ROWS * 64, stagedBytes());
        return RowSource.of(runs.size(), true, consumer -> {
            Scratch scratch = new Scratch();
            return run -> {
                Batch rows = new Concatenation(runs.set(run, List.of())).batch(layout.fields());
                return RowSource.emit(rows, 0, rows.size(), scratch, consumer);
            };
        });
    }

    /** Collects the rows into large batches, and stages those by shard. */
    private void regroup(RowSource rows, RowLayout.Snapshot layout, int shards, Staging<Integer> staging) {
        BatchBuilder[] collected = {new BatchBuilder(layout.types())};
        execution.stream(rows, batch -> {
            collected[0].add(batch);
            if (collected[0].bytes() >= stagedBytes()) {
                stageByShard(collected[0].build(), layout, shards, staging);
                collected[0] = new BatchBuilder(layout.types());
            }
            return true;
        });
        if (collected[0].size() > 0) {
            stageByShard(collected[0].build(), layout, shards, staging);
        }
    }

    private void stageByShard(Batch rows, RowLayout.Snapshot layout, int shards, Staging<Integer> staging) {
        if (shards == 1) {
            staging.add(0, layout.fields(), rows, List.of(new Staging.Range<>(0, 0, rows.size())));
            return;
        }
        List<Vector> keys = IntStream.range(0, layout.keyCount())
                .filter(key -> partitioning.dimensions().isEmpty()
                        || partitioning.dimensions().contains(layout.fields().get(key).name()))
                .mapToObj(rows::column)
                .toList();
        long[] hashes = RowHashes.of(Batch.of(keys, rows.size(), Scratch.HEAP));
        int[] next = new int[shards];
        for (int row = 0; row < rows.size(); row++) {
            hashes[row] = Math.unsignedMultiplyHigh(hashes[row], shards);
            next[(int) hashes[row]]++;
        }
        List<Staging.Range<Integer>> ranges = new ArrayList<>();
        for (int shard = 0, from = 0; shard < shards; shard++) {
            int count = next[shard];
            if (count > 0) {
                ranges.add(new Staging.Range<>(shard, from, count));
            }
            next[shard] = from;
            from += count;
        }
        int[] order = new int[rows.size()];
        for (int row = 0; row < order.length; row++) {
            order[next[(int) hashes[row]]++] = row;
        }
        staging.add(0, layout.fields(), rows.gather(order, order.length, Scratch.HEAP).loaded(), ranges);
    }

    private long stagedBytes() {
        return Math.max(uploads.maxSegmentBytes() / STAGED_SHARE, 1);
    }
}
