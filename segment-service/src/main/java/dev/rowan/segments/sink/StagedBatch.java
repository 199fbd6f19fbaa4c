package dev.rowan.segments.sink;

import dev.rowan.connectors.read.Column;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A batch that waits to be written, in memory or in a spill file. Several {@link Piece}s may share it. */
final class StagedBatch {
    /** Rows that are scattered over many chunks can take less memory than the pieces that point to them. */
    private static final int BYTES_PER_PIECE = 40;

    final int size;
    /** What it takes in memory, now or once it is read back. */
    final long bytes;
    final boolean spilled;
    /** The rows that some piece still refers to. Guarded by the staging area that holds it. */
    int liveRows;

    private final List<Field> fields;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Supplier<Batch> rows;

    StagedBatch(List<Field> fields, Batch rows, int pieces) {
        this(fields, () -> rows, rows.size(), rows.bytes() + (long) pieces * BYTES_PER_PIECE, false);
    }

    StagedBatch(List<Field> fields, Supplier<Batch> rows, int size, long bytes, boolean spilled) {
        this.fields = fields;
        this.rows = rows;
        this.size = size;
        this.bytes = bytes;
        this.spilled = spilled;
        liveRows = size;
    }

    StagedBatch inMemory() {
        return spilled ? new StagedBatch(fields, rows.get(), 1) : this;
    }

    /** Null where the batch lacks the field. It must be in memory. */
    synchronized @Nullable Column column(String name) {
        for (int i = positions.size(); i < fields.size(); i++) {
            positions.put(fields.get(i).name(), i);
        }
        Integer position = positions.get(name);
        return position == null ? null : new Column(fields.get(position).type(), rows.get().column(position));
    }
}
