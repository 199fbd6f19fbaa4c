package dev.rowan.ingestion.push;

import dev.rowan.engine.error.RowanException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** The events of one request for one table, as lines of text packed into the values of Kafka records. */
final class PushedEvents {
    static final int MAX_EVENT_BYTES = 8 << 20;
    private static final int RECORD_BYTES = 256 << 10;

    private final List<byte[]> records = new ArrayList<>();
    private final ByteArrayOutputStream open = new ByteArrayOutputStream();
    private int count;

    void add(byte[] text, int from, int to) {
        if (to - from > MAX_EVENT_BYTES) {
            throw RowanException.invalid(
                    "Event %d is larger than the limit of %d MiB", count + 1, MAX_EVENT_BYTES >> 20);
        }
        if (open.size() + to - from > RECORD_BYTES) {
            closeRecord();
        }
        open.write(text, from, to - from);
        open.write('\n');
        count++;
    }

    private void closeRecord() {
        if (open.size() > 0) {
            records.add(open.toByteArray());
            open.reset();
        }
    }

    int count() {
        return count;
    }

    /** The same events always make the same records. */
    List<byte[]> records() {
        closeRecord();
        return records;
    }
}
