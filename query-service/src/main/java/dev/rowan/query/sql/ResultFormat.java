package dev.rowan.query.sql;

import com.google.common.base.Enums;
import dev.rowan.engine.error.RowanException;
import java.util.Locale;

/** Druid's five layouts of an SQL result. */
enum ResultFormat {
    OBJECT("application/json"),
    ARRAY("application/json"),
    OBJECTLINES("text/plain;charset=UTF-8"),
    ARRAYLINES("text/plain;charset=UTF-8"),
    CSV("text/csv;charset=UTF-8");

    private final String contentType;

    ResultFormat(String contentType) {
        this.contentType = contentType;
    }

    static ResultFormat named(String name) {
        return Enums.getIfPresent(ResultFormat.class, name.toUpperCase(Locale.ROOT))
                .toJavaUtil()
                .orElseThrow(() -> RowanException.invalid(
                        "[resultFormat] must be object, array, objectLines, arrayLines or csv, but is [%s]", name));
    }

    String contentType() {
        return contentType;
    }

    boolean hasObjects() {
        return this == OBJECT || this == OBJECTLINES;
    }

    /** Whether each row is a line, with a blank line at the end to show that the result is whole. */
    boolean hasLines() {
        return this != OBJECT && this != ARRAY;
    }
}
