package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.engine.time.IsoText;
import dev.rowan.engine.vector.LongVector;
import java.util.Arrays;

final class TimeDecoder {
    private final TimestampFormat format;
    private final Cells cells;
    private final Problems problems;
    private long[] times;
    /** Neighbouring records often share their time, and a pattern is slow to apply. */
    private byte[] lastText = {};
    private long lastTime = TimestampFormat.UNREADABLE;

    TimeDecoder(TimestampFormat format, Cells cells, Problems problems, int expectedRows) {
        this.format = format;
        this.cells = cells;
        this.problems = problems;
        times = new long[expectedRows];
    }

    void decode(int base, int count) {
        if (base + count > times.length) {
            times = Arrays.copyOf(times, Decoder.capacity(times.length, base + count));
        }
        for (int row = 0; row < count; row++) {
            long time = cells.kinds[row] == Cells.NULL ? format.missingValue() : parse(row);
            if (time == TimestampFormat.UNREADABLE) {
                problems.badRecord(base + row, format.complaint(cells.text(row)));
            }
            times[base + row] = time;
        }
    }

    private long parse(int row) {
        byte[] bytes = cells.block.bytes;
        int start = cells.starts[row];
        int end = cells.ends[row];
        long number = format.readsNumbers() ? Numerals.parseLong(bytes, start, end) : Numerals.NOT_A_LONG;
        if (number != Numerals.NOT_A_LONG) {
            return format.fromNumber(number);
        }
        long time = format.readsIso() ? IsoText.parse(bytes, start, end) : TimestampFormat.UNREADABLE;
        return time != TimestampFormat.UNREADABLE ? time : parseSlowly(row, bytes, start, end);
    }

    private long parseSlowly(int row, byte[] bytes, int start, int end) {
        if (cells.kinds[row] != Cells.TEXT) {
            return format.parse(cells.text(row), true);
        }
        if (start == end || !Arrays.equals(bytes, start, end, lastText, 0, lastText.length)) {
            lastText = Arrays.copyOfRange(bytes, start, end);
            lastTime = format.parse(cells.text(row), false);
        }
        return lastTime;
    }

    LongVector finish(int size) {
        return new LongVector(times, null, size);
    }
}
