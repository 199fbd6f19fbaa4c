package dev.rowan.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.IsoText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.joda.time.DateTimeZone;
import tools.jackson.core.io.NumberOutput;

/** UTF-8 text that is built in place, without a string or an object for each value. */
public final class TextBuffer {
    private static final int FIRST_BYTES = 2048;
    private static final int MAX_NUMBER_BYTES = 32;
    private static final int ESCAPE_BYTES = 6;
    private static final long MILLIONTHS = 1_000_000;
    private static final int MINUTE_MILLIS = 60_000;
    private static final byte[] HEX = "0123456789ABCDEF".getBytes(UTF_8);

    private byte[] bytes = new byte[FIRST_BYTES];
    private int size;

    public int size() {
        return size;
    }

    void drainTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        size = 0;
    }

    /** Gives the text so far, and starts again. */
    public byte[] take() {
        byte[] text = Arrays.copyOf(bytes, size);
        size = 0;
        return text;
    }

    public void put(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
    }

    public void put(byte[] text) {
        put(text, 0, text.length);
    }

    public void put(String text) {
        put(text.getBytes(UTF_8));
    }

    private void put(byte[] text, int from, int to) {
        reserve(to - from);
        System.arraycopy(text, from, bytes, size, to - from);
        size += to - from;
    }

    public void putLong(long value) {
        reserve(MAX_NUMBER_BYTES);
        size = NumberOutput.outputLong(value, bytes, size);
    }

    /** Writes what {@link Double#toString} does. Prices and the like have few digits, and skip its general search. */
    public void putDouble(double value) {
        double magnitude = Math.abs(value);
        long scaled = (long) (magnitude * MILLIONTHS + 0.5);
        if (magnitude < 1e-3 || magnitude >= 1e7 || scaled / (double) MILLIONTHS != magnitude) {
            put(Double.toString(value));
            return;
        }
        if (value < 0) {
            put('-');
        }
        putLong(scaled / MILLIONTHS);
        // The leading 1 keeps the fraction's leading zeros, and then makes way for the point.
        int point = size;
        putLong(MILLIONTHS + scaled % MILLIONTHS);
        bytes[point] = '.';
        while (size > point + 2 && bytes[size - 1] == '0') {
            size--;
        }
    }

    /** Writes what {@link Instants#format(long, DateTimeZone)} does. */
    void putTime(long time, DateTimeZone zone) {
        int offset = IsoText.canWrite(time) ? zone.getOffset(time) : 0;
        if (!IsoText.canWrite(time + offset) || offset % MINUTE_MILLIS != 0) {
            put(Instants.format(time, zone));
            return;
        }
        reserve(IsoText.LENGTH + "00:00".length());
        IsoText.write(time + offset, bytes, size);
        size += IsoText.LENGTH;
        if (offset != 0) {
            int minutes = Math.abs(offset) / MINUTE_MILLIS;
            bytes[size - 1] = (byte) (offset < 0 ? '-' : '+');
            putTwoDigits(minutes / 60);
            bytes[size++] = ':';
            putTwoDigits(minutes % 60);
        }
    }

    private void putTwoDigits(int value) {
        bytes[size++] = (byte) ('0' + value / 10);
        bytes[size++] = (byte) ('0' + value % 10);
    }

    public void putJsonString(byte[] text, int from, int to) {
        put('"');
        int plain = from;
        for (int at = from; at < to; at++) {
            int character = text[at] & 0xFF;
            if (character < ' ' || character == '"' || character == '\\') {
                put(text, plain, at);
                putEscape(character, at == to - 1);
                plain = at + 1;
            }
        }
        put(text, plain, to);
        put('"');
    }

    private void putEscape(int character, boolean last) {
        reserve(ESCAPE_BYTES);
        bytes[size++] = '\\';
        int known = "\"\\\n\r\t".indexOf(character);
        // pydruid takes any backslash before a quote for an escape, and would lose the rest of the result.
        if (known >= 0 && !(last && character == '\\')) {
            bytes[size++] = (byte) "\"\\nrt".charAt(known);
        } else {
            put("u00");
            bytes[size++] = HEX[character >> 4];
            bytes[size++] = HEX[character & 0xF];
        }
    }

    void putCsvField(byte[] text, int from, int to) {
        boolean plain = true;
        for (int at = from; at < to; at++) {
            plain &= text[at] != ',' && text[at] != '"' && text[at] != '\n' && text[at] != '\r';
        }
        if (plain) {
            put(text, from, to);
            return;
        }
        put('"');
        int start = from;
        for (int at = from; at < to; at++) {
            if (text[at] == '"') {
                put(text, start, at + 1);
                start = at;
            }
        }
        put(text, start, to);
        put('"');
    }

    private void reserve(int count) {
        if (count > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), bytes.length * 2));
        }
    }
}
