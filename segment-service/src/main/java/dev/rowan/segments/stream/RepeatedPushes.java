package dev.rowan.segments.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Drops the records of a push that was sent again under its idempotency key. The catalog remembers at which offset a
 * key came first, so that a replay keeps the same record.
 */
final class RepeatedPushes {
    private RepeatedPushes() {}

    static List<ConsumerRecord<ByteBuffer, ByteBuffer>> without(
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, Map<String, String> topicIds, IdempotencyKeys keys) {
        if (records.isEmpty() || !records.getFirst().topic().startsWith(KafkaSource.PUSH_PREFIX)) {
            return records;
        }
        Map<String, List<ConsumerRecord<ByteBuffer, ByteBuffer>>> scopes = records.stream()
                .filter(record -> record.headers().lastHeader(IdempotencyKeys.HEADER) != null)
                .collect(Collectors.groupingBy(record -> topicIds.get(record.topic()) + ":" + record.partition()));
        Set<ConsumerRecord<ByteBuffer, ByteBuffer>> repeats = Collections.newSetFromMap(new IdentityHashMap<>());
        scopes.forEach((scope, keyed) -> {
            List<IdempotencyKeys.Entry> entries = keyed.stream().map(RepeatedPushes::entryOf).toList();
            List<String> firsts = keys.settle(scope, entries);
            IntStream.range(0, keyed.size())
                    .filter(index -> !firsts.get(index).equals(entries.get(index).value()))
                    .forEach(index -> repeats.add(keyed.get(index)));
        });
        return records.stream().filter(record -> !repeats.contains(record)).toList();
    }

    private static IdempotencyKeys.Entry entryOf(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
        byte[] key = requireNonNull(requireNonNull(record.headers().lastHeader(IdempotencyKeys.HEADER)).value());
        return new IdempotencyKeys.Entry(new String(key, UTF_8), String.valueOf(record.offset()), record.timestamp());
    }
}
