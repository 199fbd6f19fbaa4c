package dev.rowan.ingestion.push;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.engine.error.RowanException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Makes the Kafka records of a push. */
final class PushRecords {
    private PushRecords() {}

    /**
     * With a key, all go to one partition, and each has a mark that the same record of a repeated request has too. The
     * consumer keeps only the first with each mark, so it does not matter how far an earlier attempt got.
     */
    static List<ProducerRecord<byte[], byte[]>> of(
            String table, PushedEvents events, @Nullable String key, IdempotencyKeys keys) {
        String topic = KafkaSource.pushedTo(table).name();
        if (key == null) {
            return events.records().stream().map(value -> new ProducerRecord<byte[], byte[]>(topic, value)).toList();
        }
        String name = digest(List.of(key.getBytes(UTF_8)));
        String content = digest(events.records());
        List<String> first =
                keys.settle(topic, List.of(new IdempotencyKeys.Entry(name, content, System.currentTimeMillis())));
        if (!first.getFirst().equals(content)) {
            throw new RowanException(RowanException.Category.CONFLICT,
                    "This Idempotency-Key was used for other events in [" + table + "]. Give each request its own");
        }
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (byte[] value : events.records()) {
            ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, name.getBytes(UTF_8), value);
            record.headers().add(IdempotencyKeys.HEADER, (name + content + records.size()).getBytes(UTF_8));
            records.add(record);
        }
        return records;
    }

    private static String digest(List<byte[]> parts) {
        Hasher hasher = Hashing.sha256().newHasher();
        parts.forEach(hasher::putBytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(hasher.hash().asBytes(), 16));
    }
}
