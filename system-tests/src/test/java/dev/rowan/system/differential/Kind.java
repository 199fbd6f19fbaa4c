package dev.rowan.system.differential;

import dev.rowan.engine.type.DataType;
import java.util.List;

/** The types of the generated columns. Reals stay multiples of a power of two, so that their sums are exact. */
enum Kind {
    WHOLE("LONG", "BIGINT"),
    REAL("DOUBLE", "DOUBLE"),
    TEXT("STRING", "VARCHAR"),
    TIME("LONG", "TIMESTAMPTZ"),
    WHOLES("ARRAY<LONG>", "BIGINT[]"),
    TAGS("MULTI_STRING", "VARCHAR[]"),
    JSON("COMPLEX<json>", "VARCHAR");

    static final List<Kind> SCALARS = List.of(WHOLE, WHOLE, REAL, TEXT, TEXT, TIME);

    private final String rowanType;
    private final String duckType;

    Kind(String rowanType, String duckType) {
        this.rowanType = rowanType;
        this.duckType = duckType;
    }

    DataType type() {
        return DataType.parse(rowanType);
    }

    String duckType() {
        return duckType;
    }
}
