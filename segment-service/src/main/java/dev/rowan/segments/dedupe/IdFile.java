package dev.rowan.segments.dedupe;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.segment.LongColumn;
import dev.rowan.engine.segment.PackedLongs;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.segments.sink.SegmentFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A mapped file of ids, in the segment format and in order of fingerprint. */
final class IdFile {
    /** Fingerprints are spread evenly, so each guess is off by about the root of the last one's error. */
    private static final int GUESSES = 4;

    private final Segment segment;
    private final List<Interval> visible;
    private final PackedLongs upper;
    private final long least;
    private final long greatest;

    /** @param visible the event times whose ids count, the others having been replaced */
    IdFile(Segment segment, List<Interval> visible) {
        this.segment = segment;
        this.visible = visible;
        upper = segment.times();
        least = upper.get(0);
        greatest = upper.get(upper.size() - 1);
    }

    /** The ids must be sorted. The catalog is told their event times. */
    static SegmentFile write(Path path, Ids ids) {
        try (SegmentWriter writer = new SegmentWriter(path)) {
            for (int column = 0; column < Ids.FIELDS.size(); column++) {
                writer.add(Ids.FIELDS.get(column), ids.rows().column(column));
            }
            LongVector times = ((LongVector) ids.rows().column(Ids.TIME)).withExactBounds();
            return new SegmentFile(times.min(), times.max(), ids.size(), writer.finish(), List.of());
        }
    }

    /** A file that lasts only as long as it is mapped. */
    static IdFile temporary(Ids ids, Engine engine) {
        try {
            Path path = Files.createDirectories(engine.spillFolder()).resolve(UUID.randomUUID() + ".spill");
            try {
                write(path, ids);
                return new IdFile(Segment.open(path), List.of(Interval.ETERNITY));
            } finally {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int size() {
        return upper.size();
    }

    /** Marks those of the sorted ids that this file holds and has not forgotten by now. */
    void markKnown(Ids ids, long now, BitSet known) {
        long[] wanted = ids.column(Ids.UPPER);
        long[] lowerHalves = ids.column(Ids.LOWER);
        int first = Rows.firstWhere(0, ids.size(), id -> wanted[id] >= least);
        for (int id = first; id < ids.size() && wanted[id] <= greatest; id++) {
            for (int row = find(wanted[id]); row < size() && upper.get(row) == wanted[id]; row++) {
                if (column(Ids.LOWER).get(row) == lowerHalves[id]
                        && counts(column(Ids.TIME).get(row), column(Ids.EXPIRY).get(row), now)) {
                    known.set(id);
                }
            }
        }
    }

    /** The first row at or above a value that is within the file's range. */
    private int find(long value) {
        double density = size() / (greatest - least + 1.0);
        int row = 0;
        long found = least;
        for (int guess = 0; guess < GUESSES && found != value; guess++) {
            row = Math.clamp(row + (long) ((value - found) * density), 0, size() - 1);
            found = upper.get(row);
        }
        if (found < value) {
            do {
                row++;
            } while (upper.get(row) < value);
            return row;
        }
        while (row > 0 && upper.get(row - 1) >= value) {
            row--;
        }
        return row;
    }

    /** Adds the ids in a range of fingerprints that still count. */
    void copy(Interval fingerprints, long now, BatchBuilder target) {
        Scratch scratch = new Scratch();
        int end = upper.firstAtLeast(fingerprints.end());
        for (int from = upper.firstAtLeast(fingerprints.start()); from < end; from += Batch.MAX_ROWS) {
            scratch.reset();
            var range = dev.rowan.engine.segment.Rows.range(from, Math.min(Batch.MAX_ROWS, end - from));
            Ids ids = new Ids(Batch.lazy(
                    Ids.FIELDS.size(), range.count(), scratch, column -> column(column).read(range, null, scratch)));
            long[] times = ids.column(Ids.TIME);
            long[] expiries = ids.column(Ids.EXPIRY);
            int[] kept = IntStream.range(0, ids.size()).filter(id -> counts(times[id], expiries[id], now)).toArray();
            target.add(ids.rows().select(kept, kept.length));
        }
    }

    private boolean counts(long eventTime, long expiry, long now) {
        for (Interval interval : visible) {
            if (interval.contains(eventTime)) {
                return expiry > now;
            }
        }
        return false;
    }

    private PackedLongs column(int column) {
        return ((LongColumn) requireNonNull(segment.column(Ids.FIELDS.get(column).name())).values()).values();
    }

    /** Merges files into sorted pieces of about that size, each with a range of fingerprints to itself. */
    static void merge(List<IdFile> files, int pieceSize, long now, Execution execution, Consumer<Ids> pieces) {
        long count = Math.ceilDiv(files.stream().mapToLong(IdFile::size).sum(), pieceSize);
        long width = Math.ceilDiv(Ids.UPPER_BOUND, Math.max(count, 1));
        for (long piece = 0; piece < count; piece++) {
            execution.checkpoint();
            BatchBuilder ids = new BatchBuilder(Ids.TYPES);
            Interval range = new Interval(piece * width, (piece + 1) * width);
            files.forEach(file -> file.copy(range, now, ids));
            if (ids.size() > 0) {
                pieces.accept(new Ids(ids.build()).sorted());
            }
        }
    }
}
