package dev.rowan.engine.operator.window;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import java.util.Arrays;

/** The window functions that depend only on a row's place in its partition. */
final class Rankings {
    private Rankings() {}

    static LongVector rowNumbers(SortedPartitions input) {
        Stretches partitions = input.partitions();
        long first = input.carry().rows() + 1;
        long[] numbers = new long[input.rows().size()];
        for (int partition = 0; partition < partitions.count(); partition++) {
            int start = partitions.start(partition);
            for (int row = start; row < partitions.end(partition); row++) {
                numbers[row] = first + row - start;
            }
        }
        return new LongVector(numbers, null, numbers.length, first, first + numbers.length);
    }

    static LongVector ranks(SortedPartitions input, boolean dense) {
        long first = 1 + (dense ? input.carry().peerGroups() : input.carry().rows());
        long[] ranks = new long[input.rows().size()];
        forEachPeers(input, (from, to, start, _, earlierPeers) ->
                Arrays.fill(ranks, from, to, first + (dense ? earlierPeers : from - start)));
        return new LongVector(ranks, null, ranks.length, first, first + ranks.length);
    }

    static DoubleVector percentRanks(SortedPartitions input) {
        double[] shares = new double[input.rows().size()];
        forEachPeers(input, (from, to, start, end, _) ->
                Arrays.fill(shares, from, to, (double) (from - start) / Math.max(1, end - start - 1)));
        return new DoubleVector(shares, null, shares.length);
    }

    static DoubleVector cumulativeDistribution(SortedPartitions input) {
        double[] shares = new double[input.rows().size()];
        forEachPeers(input, (from, to, start, end, _) ->
                Arrays.fill(shares, from, to, (double) (to - start) / (end - start)));
        return new DoubleVector(shares, null, shares.length);
    }

    /** Where the rows do not divide evenly, the first tiles have one more. */
    static LongVector tiles(SortedPartitions input, Expr tileCount) {
        LongVector tileCounts = (LongVector) input.evaluate(tileCount, DataType.LONG);
        Stretches partitions = input.partitions();
        long[] tiles = new long[input.rows().size()];
        for (int partition = 0; partition < partitions.count(); partition++) {
            int start = partitions.start(partition);
            int size = partitions.end(partition) - start;
            for (int row = start; row < start + size; row++) {
                tiles[row] = tileCounts.isNull(row) ? 0 : tile(row - start, size, tileCounts.values()[row]);
            }
        }
        return new LongVector(tiles, tileCounts.nulls(), tiles.length, 0, tiles.length);
    }

    private static int tile(int place, int size, long tileCount) {
        if (tileCount < 1) {
            throw RowanException.invalid("NTILE needs at least 1 tile, not [%d]", tileCount);
        }
        int tiles = (int) Math.min(tileCount, size);
        int smallSize = size / tiles;
        int largeTiles = size % tiles;
        return 1 + (place < largeTiles * (smallSize + 1) ? place / (smallSize + 1) : (place - largeTiles) / smallSize);
    }

    @FunctionalInterface
    private interface PeersAction {
        /** Takes the peers' rows, their partition's rows, and how many sets of peers precede them in it. */
        void accept(int from, int to, int partitionStart, int partitionEnd, int earlierPeers);
    }

    private static void forEachPeers(SortedPartitions input, PeersAction action) {
        Stretches partitions = input.partitions();
        Stretches peers = input.peers();
        for (int partition = 0, next = 0; partition < partitions.count(); partition++) {
            int end = partitions.end(partition);
            for (int first = next; peers.start(next) < end; next++) {
                action.accept(peers.start(next), peers.end(next), partitions.start(partition), end, next - first);
            }
        }
    }
}
