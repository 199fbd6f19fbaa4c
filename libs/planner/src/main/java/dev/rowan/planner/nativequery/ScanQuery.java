package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/** Raw rows, streamed in batches. */
final class ScanQuery implements NativeQuery {
    /** Some clients read only the first batch. A batch is streamed, so a large one costs the server nothing. */
    private static final long DEFAULT_BATCH_SIZE = 1 << 20;

    private final Environment environment;
    private final List<String> names;
    private final List<Expr> columns;
    private final Plan plan;
    private final boolean compacted;
    private final long batchSize;
    private long written;

    ScanQuery(Clause query, Environment environment) {
        this.environment = environment;
        QueryInput input = NativeQueries.input(query, environment);
        if (query.get("legacy").flag(false)) {
            throw query.get("legacy").invalid("Druid has removed the legacy mode");
        }
        compacted = query.get("resultFormat").oneOf("list", "compactedList").equals("compactedList");
        long askedSize = query.get("batchSize").wholeFrom(0, 0);
        batchSize = askedSize == 0 ? DEFAULT_BATCH_SIZE : askedSize;
        List<String> asked = query.get("columns").map(Clause::text);
        names = asked.isEmpty()
                ? Stream.concat(input.source().visibleNames().stream(), input.virtualNames().stream())
                        .distinct().toList()
                : asked;
        columns = names.stream().map(input.scope()::column).toList();
        long offset = query.get("offset").wholeFrom(0, 0);
        plan = Steps.page(input.rows(), columns, order(query, input), offset, Steps.limitOf(query));
    }

    private static List<Steps.Ordering> order(Clause query, QueryInput input) {
        List<Steps.Ordering> order = query.get("orderBy").map(column -> Steps.Ordering.of(
                input.scope().column(column.get("columnName").text()),
                column.get("order").oneOf("ascending", "descending").equals("descending")));
        String byTime = query.get("order").oneOf("none", "ascending", "descending");
        if (order.isEmpty() && !byTime.equals("none")) {
            order.add(Steps.Ordering.of(input.time(), byTime.equals("descending")));
        }
        return order;
    }

    @Override
    public void write(JsonGenerator json) {
        RowWriter writer = new RowWriter(plan, names);
        RowWriter.forEachRow(environment, plan, (batch, row) -> {
            if (written % batchSize == 0) {
                endBatch(json);
                startBatch(json);
            }
            if (compacted) {
                json.writeStartArray();
                writer.writeValues(json, batch, row);
                json.writeEndArray();
            } else {
                writer.writeObject(json, batch, row);
            }
            written++;
        });
        endBatch(json);
    }

    private void startBatch(JsonGenerator json) {
        json.writeStartObject();
        json.writeNullProperty("segmentId");
        json.writePOJOProperty("columns", names);
        json.writeArrayPropertyStart("events");
    }

    private void endBatch(JsonGenerator json) {
        if (written == 0) {
            return;
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("rowSignature");
        for (int i = 0; i < names.size(); i++) {
            json.writeStartObject();
            json.writeStringProperty("name", names.get(i));
            if (!columns.get(i).equals(Terms.NULL)) {
                json.writeStringProperty("type", columns.get(i).type().druidName());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    @Override
    public Relation asDataSource() {
        return new Relation(plan, names);
    }
}
