package dev.rowan.connectors.avro;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.FieldBatch;
import dev.rowan.connectors.fields.FieldPlan;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.MessageReader;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.Records;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.StreamFormat;
import dev.rowan.engine.error.RowanException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Messages that are one Avro record each. Records of several schemas share a batch while their fields agree. */
public final class AvroMessages implements MessageReader {
    private static final int PREFIX_BYTES = 1 + Integer.BYTES;
    private static final int MAX_KEPT_SCHEMAS = 1000;
    private static final int MAX_ROWS = 1 << 14;
    private static final int MAX_BATCH_BYTES = 4 << 20;

    private final StreamFormat.Avro format;
    private final FieldPlan plan;
    private final IntFunction<Optional<Schema>> schemas;
    private final Map<Integer, Writer> writers = new HashMap<>();
    private @Nullable BinaryDecoder decoder;

    /** How to read the records of one schema, or else why they cannot be read. */
    private record Writer(@Nullable AvroValues values, List<Schema.Field> fields, String problem) {
        static Writer unreadable(String problem) {
            return new Writer(null, List.of(), problem);
        }
    }

    private record Row(int origin, Writer writer, @Nullable Object[] values) {}

    public AvroMessages(StreamFormat.Avro format, ReadSchema schema, AllowedHosts hosts) {
        this.format = format;
        plan = new FieldPlan(schema, format.format().flatten());
        schemas = switch (format.schemas()) {
            case StreamFormat.Inline(String text) -> _ -> Optional.of(new Schema.Parser().parse(text));
            case StreamFormat.Numbered(Map<Integer, String> texts) ->
                    id -> Optional.ofNullable(texts.get(id)).map(text -> new Schema.Parser().parse(text));
            case StreamFormat.Registry registry -> new SchemaRegistry(registry, hosts)::find;
        };
    }

    @Override
    public void read(List<@Nullable ByteBuffer> messages, Supplement supplement, Consumer<Rows> consumer) {
        // A schema that was unknown may have been registered since.
        writers.values().removeIf(writer -> writer.values() == null || writers.size() > MAX_KEPT_SCHEMAS);
        // Every schema is fetched first, so that nothing has been handed over if the registry fails.
        List<Writer> found = messages.stream().map(this::writerOf).toList();
        Batch batch = new Batch(messages);
        for (int index = 0; index < messages.size(); index++) {
            ByteBuffer message = messages.get(index);
            if (message == null || !message.hasRemaining()) {
                continue;
            }
            if (!batch.admits(found.get(index))) {
                consumer.accept(batch.finish(supplement));
                batch = new Batch(messages);
            }
            batch.add(index, message, found.get(index));
        }
        if (!batch.rows.isEmpty()) {
            consumer.accept(batch.finish(supplement));
        }
    }

    private Writer writerOf(@Nullable ByteBuffer message) {
        if (format.schemas() instanceof StreamFormat.Inline) {
            return writers.computeIfAbsent(0, this::newWriter);
        }
        int mark = format.schemas() instanceof StreamFormat.Registry ? 0 : 1;
        return message == null || message.remaining() < PREFIX_BYTES || message.get(message.position()) != mark
                ? Writer.unreadable("the record does not start with the byte " + mark + " and its schema's number")
                : writers.computeIfAbsent(message.getInt(message.position() + 1), this::newWriter);
    }

    private Writer newWriter(int id) {
        try {
            Optional<Schema> schema = schemas.apply(id);
            if (schema.isEmpty()) {
                return Writer.unreadable("the record's schema has the number " + id + ", which is unknown");
            }
            AvroValues values = new AvroValues(plan::reads, format.format());
            values.setSchema(schema.get());
            return new Writer(values, values.fields(), "");
        } catch (RuntimeException e) {
            if (e instanceof RowanException known && known.category() != RowanException.Category.INVALID_INPUT) {
                throw e;
            }
            return Writer.unreadable("the record's schema cannot be used: " + reasonOf(e));
        }
    }

    private @Nullable Object[] decode(ByteBuffer message, Writer writer) throws IOException {
        if (writer.values() == null) {
            throw new IOException(writer.problem());
        }
        byte[] bytes = bytesOf(message, message.remaining());
        int start = format.schemas() instanceof StreamFormat.Inline ? 0 : PREFIX_BYTES;
        BinaryDecoder input = DecoderFactory.get().binaryDecoder(bytes, start, bytes.length - start, decoder);
        decoder = input;
        try {
            @Nullable Object[] values = writer.values().read(null, input);
            if (!input.isEnd()) {
                throw new IOException("bytes are left over");
            }
            return values;
        } catch (IOException | RuntimeException e) {
            // The library and the bounds checks of arrays meet damage with unchecked exceptions of every kind.
            throw new IOException("the record is not Avro of its schema: " + reasonOf(e), e);
        }
    }

    private static String reasonOf(Exception failure) {
        return failure instanceof EOFException
                ? "it ends too soon"
                : Problems.shown(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    }

    private static byte[] bytesOf(ByteBuffer message, int limit) {
        byte[] bytes = new byte[Math.min(message.remaining(), limit)];
        message.get(message.position(), bytes);
        return bytes;
    }

    private final class Batch {
        private final List<@Nullable ByteBuffer> messages;
        private final List<Row> rows = new ArrayList<>();
        private final Set<Writer> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        private final Map<String, Schema> types = new LinkedHashMap<>();
        private final Problems problems = new Problems();
        private long bytes;

        Batch(List<@Nullable ByteBuffer> messages) {
            this.messages = messages;
        }

        boolean admits(Writer writer) {
            return rows.size() < MAX_ROWS && bytes < MAX_BATCH_BYTES && (seen.contains(writer) || writer.fields()
                    .stream().allMatch(field ->
                            field.schema().equals(types.getOrDefault(field.name(), field.schema()))));
        }

        void add(int origin, ByteBuffer message, Writer writer) {
            bytes += message.remaining();
            try {
                rows.add(new Row(origin, writer, decode(message, writer)));
                if (seen.add(writer)) {
                    writer.fields().forEach(field -> types.put(field.name(), field.schema()));
                }
            } catch (IOException e) {
                problems.badRecord(rows.size(), String.valueOf(e.getMessage()));
                rows.add(new Row(origin, Writer.unreadable(""), new Object[0]));
            }
        }

        Rows finish(Supplement supplement) {
            Map<String, @Nullable Object[]> columns = new HashMap<>();
            for (int row = 0; row < rows.size(); row++) {
                for (Schema.Field field : rows.get(row).writer().fields()) {
                    columns.computeIfAbsent(field.name(), _ -> new Object[rows.size()])[row] =
                            rows.get(row).values()[field.pos()];
                }
            }
            Map<String, FieldValues> fields = new LinkedHashMap<>();
            types.forEach((name, type) -> fields.put(name, AvroColumns.of(type, requireNonNull(columns.get(name)))));
            IntUnaryOperator origins = row -> rows.get(row).origin();
            Records records = plan.records(
                    0, new FieldBatch(rows.size(), fields, _ -> ""), supplement.fields(origins, rows.size()), problems);
            return new Rows(records, origins, _ -> 0, row -> Base64.getEncoder()
                    .encodeToString(bytesOf(requireNonNull(messages.get(origins.applyAsInt(row))), SHOWN_BYTES)));
        }
    }
}
