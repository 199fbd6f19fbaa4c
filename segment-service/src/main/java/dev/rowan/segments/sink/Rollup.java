package dev.rowan.segments.sink;

import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.type.Field;
import java.util.List;

/** Merges rows that have the same time and dimensions. */
public interface Rollup {
    /** @param fields the keys as they were given, and then the metrics */
    record Result(List<Field> fields, RowSource rows) {}

    /** @param fields the keys, and then the columns of the metrics' partial results */
    Result merge(List<Field> fields, int keyCount, RowSource states);
}
