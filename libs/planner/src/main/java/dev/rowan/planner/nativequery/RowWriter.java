package dev.rowan.planner.nativequery;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.planner.result.ValueWriter;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;

/** Writes the last columns of a plan's rows as JSON. Names are encoded, and value writers chosen, once. */
final class RowWriter {
    private final SerializedString[] names;
    private final ValueWriter[] writers;
    private final int firstColumn;

    RowWriter(Plan plan, List<String> names) {
        List<DataType> types = plan.types();
        this.names = names.stream().map(SerializedString::new).toArray(SerializedString[]::new);
        firstColumn = types.size() - names.size();
        writers = types.stream().skip(firstColumn).map(ValueWriter::of).toArray(ValueWriter[]::new);
    }

    /** Runs the plan, and visits each of its rows in order. */
    static void forEachRow(Environment environment, Plan plan, ObjIntConsumer<Batch> visitor) {
        environment.executor().execute(plan, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                visitor.accept(batch, row);
            }
            return true;
        });
    }

    /** The first column, in which plans put the row's time bucket. */
    static long bucketOf(Batch batch, int row) {
        return ((LongVector) batch.column(0)).values()[row];
    }

    /** Opens {@code {"timestamp": ..., "result":}}, in the order that streaming clients need. */
    static void startResult(JsonGenerator json, @Nullable String timestamp) {
        json.writeStartObject();
        json.writeStringProperty("timestamp", timestamp);
        json.writeName("result");
    }

    void writeObject(JsonGenerator json, Batch batch, int row) {
        json.writeStartObject();
        for (int i = 0; i < writers.length; i++) {
            json.writeName(names[i]);
            writers[i].write(json, batch.column(firstColumn + i), row);
        }
        json.writeEndObject();
    }

    /** Writes the values into a list that is open. */
    void writeValues(JsonGenerator json, Batch batch, int row) {
        for (int i = 0; i < writers.length; i++) {
            writers[i].write(json, batch.column(firstColumn + i), row);
        }
    }
}
