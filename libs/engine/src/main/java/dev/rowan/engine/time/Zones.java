package dev.rowan.engine.time;

import dev.rowan.engine.error.RowanException;
import java.time.DateTimeException;
import java.time.ZoneId;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Time zones by name. */
public final class Zones {
    private Zones() {}

    /** Reads a name such as {@code Asia/Kolkata}, or an offset such as {@code -08:00}. Null and empty mean UTC. */
    public static DateTimeZone parse(@Nullable String name) {
        if (name == null || name.isEmpty() || name.equals("Z") || name.equalsIgnoreCase("UTC")) {
            return DateTimeZone.UTC;
        }
        try {
            boolean javaSpelling = name.matches("(GMT|UTC)[+-].+") || ZoneId.SHORT_IDS.containsKey(name);
            return javaSpelling
                    ? parse(ZoneId.of(name, ZoneId.SHORT_IDS).normalized().getId())
                    : DateTimeZone.forID(name);
        } catch (IllegalArgumentException | DateTimeException unknown) {
            throw RowanException.invalid("Unknown time zone [%s]", name);
        }
    }
}
