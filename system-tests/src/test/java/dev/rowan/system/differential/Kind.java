package dev.rowan.system.differential;

import dev.rowan.engine.type.DataType;
import java.util.List;

/** The types of the generated columns. Reals stay multiples of a power of two, so that their sums are exact. */
enum Kind {
    WHOLE(DataType.LONG, "BIGINT"),
    REAL(DataType.DOUBLE, "DOUBLE"),
    TEXT(DataType.STRING, "VARCHAR"),
    TIME(DataType.LONG, "TIMESTAMPTZ"),
    WHOLES(DataType.arrayOf(DataType.LONG), "BIGINT[]"),
    TAGS(DataType.MULTI_STRING, "VARCHAR[]"),
    JSON(DataType.JSON, "VARCHAR");

    static final List<Kind> SCALARS = List.of(WHOLE, WHOLE, REAL, TEXT, TEXT, TIME);

    private final DataType type;
    private final String duckType;

    Kind(DataType type, String duckType) {
        this.type = type;
        this.duckType = duckType;
    }

    DataType type() {
        return type;
    }

    String duckType() {
        return duckType;
    }
}
