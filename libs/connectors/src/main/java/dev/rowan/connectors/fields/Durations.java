package dev.rowan.connectors.fields;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parquet's interval and Avro's duration, which are the same twelve bytes. */
public final class Durations {
    private Durations() {}

    public static Map<String, Object> read(ByteBuffer bytes) {
        bytes.order(ByteOrder.LITTLE_ENDIAN);
        Map<String, Object> parts = new LinkedHashMap<>();
        for (String unit : List.of("months", "days", "milliseconds")) {
            parts.put(unit, Integer.toUnsignedLong(bytes.getInt()));
        }
        return parts;
    }
}
