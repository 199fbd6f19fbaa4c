package dev.rowan.contracts.spec;

import java.net.URI;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a Kafka record makes input records.
 *
 * @param envelope the fields that Druid's {@code kafka} format adds, or null for any other format
 */
public record StreamFormat(Payload value, @Nullable Envelope envelope) {
    /** How a record's key or value is written. */
    public sealed interface Payload {}

    /** JSON, CSV or TSV. */
    public record Text(InputFormatSpec format) implements Payload {}

    /** One Avro record, without a container. */
    public record Avro(InputFormatSpec.Avro format, Schemas schemas) implements Payload {}

    /** Where the schema that an Avro record was written with comes from. */
    public sealed interface Schemas {}

    public record Inline(String schema) implements Schemas {}

    /** A record starts with the byte 1 and its schema's number. */
    public record Numbered(Map<Integer, String> schemas) implements Schemas {}

    /** A record starts with the byte 0 and its schema's number in a registry with Confluent's API. */
    public record Registry(List<URI> urls, Map<String, String> headers) implements Schemas {
        /** Leaves out the headers, which can hold a password. */
        @Override
        public String toString() {
            return urls.toString();
        }
    }

    /**
     * @param key null to leave keys out
     * @param headerCharset null to leave headers out
     */
    public record Envelope(
            @Nullable Payload key,
            @Nullable Charset headerCharset,
            String headerPrefix,
            String keyColumn,
            String timestampColumn,
            String topicColumn) {}

    /** That of the value, and that of the key if it is read. */
    public List<Payload> payloads() {
        return envelope == null || envelope.key() == null ? List.of(value) : List.of(value, envelope.key());
    }

    /** Refuses a schema registry that the operator has not allowed. */
    public void checkHosts(AllowedHosts hosts) {
        for (Payload payload : payloads()) {
            if (payload instanceof Avro(_, Registry registry)) {
                registry.urls().forEach(hosts::check);
            }
        }
    }
}
