package dev.rowan.engine.segment;

import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** The constants of the segment file, which docs/segment-format.md describes. All numbers are little-endian. */
final class SegmentFormat {
    /** "ROWANSEG", at both ends of the file. */
    static final long MAGIC = 0x4745534E41574F52L;

    static final int VERSION = 1;
    static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
    /** The directory's offset, length and checksum, then the magic. */
    static final int FOOTER_BYTES = 3 * Long.BYTES + Integer.BYTES;

    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private SegmentFormat() {}

    /** A stretch of the file with its CRC-32C. */
    record Section(long offset, long length, int checksum) {
        static Section read(SectionReader in) {
            return new Section(in.readLong(), in.readLong(), in.readInt());
        }

        void write(SectionWriter out) {
            out.writeLong(offset);
            out.writeLong(length);
            out.writeInt(checksum);
        }
    }
}
