package dev.rowan.connectors.stream;

import dev.rowan.connectors.fields.DerivedFields;
import dev.rowan.connectors.fields.FieldPlan;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.MessageReader;
import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.FlattenSpec;
import dev.rowan.contracts.spec.StreamFormat;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.LongVector;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The fields that Druid's {@code kafka} format takes from around a value. One of the value's own hides them. */
final class EnvelopeFields {
    private final StreamFormat.Envelope envelope;
    private final FieldPlan wanted;
    private final @Nullable MessageReader keyReader;

    EnvelopeFields(StreamFormat.Envelope envelope, ReadSchema schema, AllowedHosts hosts) {
        this.envelope = envelope;
        wanted = new FieldPlan(schema, FlattenSpec.NONE);
        ReadSchema everything =
                new ReadSchema(DerivedFields.NO_TIME, List.of(), field -> ColumnRequest.of(field, null));
        keyReader = envelope.key() != null && wanted.reads(envelope.keyColumn())
                ? StreamDecoders.reader(envelope.key(), everything, _ -> false, hosts)
                : null;
    }

    boolean supplies(String field) {
        return field.equals(envelope.timestampColumn())
                || field.equals(envelope.topicColumn())
                || (keyReader != null && field.equals(envelope.keyColumn()))
                || (envelope.headerCharset() != null && field.startsWith(envelope.headerPrefix()));
    }

    Opened open(List<ConsumerRecord<ByteBuffer, ByteBuffer>> sources) {
        Opened opened = new Opened(sources);
        if (keyReader != null) {
            keyReader.read(sources.stream().<@Nullable ByteBuffer>map(ConsumerRecord::key).toList(),
                    MessageReader.Supplement.NONE, opened::addKeys);
        }
        return opened;
    }

    /** The envelopes of some records. */
    final class Opened implements MessageReader.Supplement {
        private final List<ConsumerRecord<ByteBuffer, ByteBuffer>> sources;
        private final @Nullable Object[] keys;
        private final Map<Integer, String> badKeys = new HashMap<>();

        private Opened(List<ConsumerRecord<ByteBuffer, ByteBuffer>> sources) {
            this.sources = sources;
            keys = new Object[sources.size()];
        }

        /** As in Druid, a key is the first of its fields. */
        private void addKeys(MessageReader.Rows rows) {
            for (int row = 0; row < rows.records().size(); row++) {
                int origin = rows.origins().applyAsInt(row);
                String reason = rows.records().problems().reason(row);
                if (reason != null) {
                    badKeys.putIfAbsent(origin, "the key cannot be read: " + reason);
                }
                for (Column column : rows.records().columns().values()) {
                    keys[origin] = keys[origin] == null ? column.values().get(row) : keys[origin];
                }
            }
        }

        void rejectBadKeys(MessageReader.Rows rows) {
            for (int row = 0; row < rows.records().size() && !badKeys.isEmpty(); row++) {
                String reason = badKeys.get(rows.origins().applyAsInt(row));
                if (reason != null) {
                    rows.records().problems().badRecord(row, reason);
                }
            }
        }

        @Override
        public Map<String, FieldValues> fields(IntUnaryOperator origins, int size) {
            IntFunction<ConsumerRecord<ByteBuffer, ByteBuffer>> source = row -> sources.get(origins.applyAsInt(row));
            Map<String, FieldValues> fields = new LinkedHashMap<>();
            if (wanted.reads(envelope.timestampColumn())) {
                fields.put(envelope.timestampColumn(), timestamps(source, size));
            }
            if (wanted.reads(envelope.topicColumn())) {
                fields.put(envelope.topicColumn(), FieldValues.ofStrings(row -> source.apply(row).topic(), size));
            }
            if (keyReader != null) {
                @Nullable Object[] values = new Object[size];
                Arrays.setAll(values, row -> keys[origins.applyAsInt(row)]);
                fields.put(envelope.keyColumn(), FieldValues.ofBoxed(values));
            }
            if (envelope.headerCharset() != null) {
                headers(source, size, envelope.headerCharset()).forEach(
                        (name, values) -> fields.putIfAbsent(name, FieldValues.ofStrings(row -> values[row], size)));
            }
            return fields;
        }
    }

    /** Where a record repeats a header, the last one counts. */
    private Map<String, @Nullable String[]> headers(
            IntFunction<ConsumerRecord<ByteBuffer, ByteBuffer>> source, int size, Charset charset) {
        Map<String, @Nullable String[]> columns = new LinkedHashMap<>();
        Map<String, Optional<String>> names = new HashMap<>();
        for (int row = 0; row < size; row++) {
            for (org.apache.kafka.common.header.Header header : source.apply(row).headers()) {
                Optional<String> name = names.computeIfAbsent(header.key(), key -> Optional
                        .of(envelope.headerPrefix() + key)
                        .filter(field -> !new Field(field, DataType.STRING).hidden() && wanted.reads(field)));
                if (name.isPresent()) {
                    columns.computeIfAbsent(name.get(), _ -> new String[size])[row] =
                            header.value() == null ? null : new String(header.value(), charset);
                }
            }
        }
        return columns;
    }

    private static FieldValues timestamps(IntFunction<ConsumerRecord<ByteBuffer, ByteBuffer>> source, int size) {
        long[] times = new long[size];
        byte[] nulls = new byte[size];
        for (int row = 0; row < size; row++) {
            times[row] = source.apply(row).timestamp();
            nulls[row] = (byte) (times[row] == ConsumerRecord.NO_TIMESTAMP ? 1 : 0);
        }
        return new FieldValues(
                new Column(DataType.LONG, new LongVector(times, nulls, size)), FieldValues.Meaning.INSTANT, null);
    }
}
