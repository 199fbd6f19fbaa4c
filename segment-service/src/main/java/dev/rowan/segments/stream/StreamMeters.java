package dev.rowan.segments.stream;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.supervisor.ConsumerReport;
import dev.rowan.contracts.supervisor.RowCounts;
import dev.rowan.service.monitor.IngestMeters;
import dev.rowan.service.monitor.Meters;
import dev.rowan.service.monitor.PolledGauges;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the consumers' reports into meters. It looks when they are read, so it costs a poll nothing. */
final class StreamMeters {
    private final Meters meters;
    private final IngestMeters ingestion;
    private final PolledGauges lag;
    /** What has been counted of each consumer that is running. */
    private final Map<ConsumerStatus, RowCounts> counted = new HashMap<>();

    StreamMeters(Meters meters, IngestMeters ingestion) {
        this.meters = meters;
        this.ingestion = ingestion;
        this.lag = new PolledGauges(meters, "stream.lag.records", "Records that this node has yet to read");
        meters.refreshWith(this::refresh);
    }

    synchronized void started(ConsumerStatus consumer) {
        counted.put(consumer, RowCounts.NONE);
        ingestion.committed(consumer.table(), 0, List.of());
    }

    synchronized void stopped(ConsumerStatus consumer) {
        count(consumer);
        counted.remove(consumer);
    }

    private synchronized void refresh() {
        Map<Tags, Long> behind = new HashMap<>();
        for (ConsumerStatus consumer : List.copyOf(counted.keySet())) {
            long records = count(consumer).positions().stream().mapToLong(ConsumerReport.Position::lag).sum();
            behind.merge(Tags.of(Meters.TABLE, meters.label(consumer.table())), records, Long::sum);
        }
        lag.set(behind);
    }

    private ConsumerReport count(ConsumerStatus consumer) {
        ConsumerReport report = consumer.report();
        RowCounts now = report.rows();
        RowCounts before = requireNonNull(counted.get(consumer));
        // Between two sessions the totals can lack the one that has just ended.
        if (now.processedBytes() >= before.processedBytes()) {
            counted.put(consumer, now);
            ingestion.read(consumer.table(), IngestMeters.Source.STREAM, now.processed() - before.processed(),
                    now.thrownAway() - before.thrownAway(), now.duplicates() - before.duplicates(),
                    now.unparseable() - before.unparseable());
        }
        return report;
    }
}
