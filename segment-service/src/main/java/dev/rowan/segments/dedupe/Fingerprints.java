package dev.rowan.segments.dedupe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.InputValues;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.nio.ByteBuffer;
import java.security.DigestException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/**
 * Turns the columns that identify events into fingerprints: the start of a SHA-256 of the time chunk and the values.
 * Values count as text, so that 7 in JSON is the same id as "7" in CSV. Stored ids depend on every byte of this.
 */
final class Fingerprints {
    private static final int NULL_LENGTH = -1;
    private static final int UPPER_SHIFT = Long.numberOfLeadingZeros(Ids.UPPER_BOUND - 1);

    private final MessageDigest digest;
    private final ByteBuffer hash = ByteBuffer.allocate(32);
    private ByteBuffer text = ByteBuffer.allocate(256);

    /** @param rows for each id, the row that it came from */
    record Identified(Ids ids, int[] rows) {}

    private Fingerprints() throws NoSuchAlgorithmException {
        digest = MessageDigest.getInstance("SHA-256");
    }

    /** A row whose key is null throughout has no id. */
    static Identified of(LongVector times, List<Column> key, Granularity chunks, long expiry) {
        try {
            return new Fingerprints().identify(times, key, chunks, expiry);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    private Identified identify(LongVector times, List<Column> key, Granularity chunks, long expiry)
            throws DigestException {
        int[] rows = new int[times.size()];
        long[] upper = new long[rows.length];
        long[] lower = new long[rows.length];
        long[] eventTimes = new long[rows.length];
        Vector[] columns = key.stream().map(Column::values).toArray(Vector[]::new);
        Interval chunk = new Interval(0, 0);
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            long time = times.values()[row];
            chunk = chunk.contains(time) ? chunk : chunks.bucket(time);
            text.clear().putLong(chunk.start());
            boolean hasId = false;
            for (Vector values : columns) {
                hasId |= put(values, row);
            }
            if (hasId) {
                digest.update(text.array(), 0, text.position());
                digest.digest(hash.array(), 0, hash.capacity());
                upper[count] = hash.getLong(0) >>> UPPER_SHIFT;
                lower[count] = hash.getLong(Long.BYTES);
                eventTimes[count] = time;
                rows[count++] = row;
            }
        }
        return new Identified(Ids.of(upper, lower, eventTimes, expiry, count), rows);
    }

    private boolean put(Vector values, int row) {
        if (values instanceof StringVector strings && !strings.isNull(row)) {
            int id = strings.ids()[row];
            DictionaryPage page = strings.dictionary().page(id);
            room(page.length(id)).putInt(page.length(id)).put(page.bytes(), page.start(id), page.length(id));
            return true;
        }
        Object value = values.get(row);
        Object only = value instanceof List<?> list && list.size() == 1 ? list.getFirst() : value;
        if (only == null) {
            room(0).putInt(NULL_LENGTH);
            return false;
        }
        byte[] bytes = String.valueOf(InputValues.convert(only, DataType.STRING)).getBytes(UTF_8);
        room(bytes.length).putInt(bytes.length).put(bytes);
        return true;
    }

    private ByteBuffer room(int length) {
        if (text.remaining() < length + Integer.BYTES) {
            text = ByteBuffer.allocate(2 * (text.capacity() + length)).put(text.flip());
        }
        return text;
    }
}
