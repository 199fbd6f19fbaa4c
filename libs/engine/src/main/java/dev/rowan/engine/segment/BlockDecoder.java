package dev.rowan.engine.segment;

import java.lang.foreign.MemorySegment;

/** One thread's buffers for unpacking, which so stay in its fastest cache. */
final class BlockDecoder {
    private static final ThreadLocal<BlockDecoder> OF_THREAD = ThreadLocal.withInitial(BlockDecoder::new);

    final int[] low = new int[PackedLongs.BLOCK_ROWS];
    final int[] high = new int[PackedLongs.BLOCK_ROWS];
    private final int[] words = new int[PackedLongs.BLOCK_ROWS];

    static BlockDecoder ofThread() {
        return OF_THREAD.get();
    }

    void unpack(MemorySegment data, long offset, int count, int width, int base, int[] codes) {
        MemorySegment.copy(data, SegmentFormat.INT, offset, words, 0, BitPacking.words(count, width));
        BitPacking.unpack(words, count, width, base, codes);
    }
}
