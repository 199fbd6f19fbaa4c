package dev.rowan.metadata.supervisor;

import dev.rowan.contracts.supervisor.ConsumerReport;
import dev.rowan.contracts.supervisor.RowCounts;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's last word on a supervisor. */
@Entity
class StoredReport {
    @Id
    String id;
    String consumer;

    StoredReport() {}

    /** @param previous from the same run of the same consumer, if it is still kept */
    StoredReport(ConsumerReport report, long now, SupervisorStatus.@Nullable LiveConsumer previous) {
        id = idOf(report);
        consumer = Columns.toJson(new SupervisorStatus.LiveConsumer(report, now, rates(report, now, previous)));
    }

    static String idOf(ConsumerReport report) {
        return Columns.toJson(List.of(report.supervisor(), report.node()));
    }

    SupervisorStatus.LiveConsumer toConsumer() {
        return Columns.fromJson(consumer, SupervisorStatus.LiveConsumer.class);
    }

    /** Averages that fade exponentially. While a consumer is younger than the period, they are over its life. */
    private static double[][] rates(ConsumerReport report, long now, SupervisorStatus.@Nullable LiveConsumer previous) {
        List<Integer> minutes = SupervisorStatus.LiveConsumer.MINUTES;
        long[] counts = report.rows().toArray();
        double[][] rates = new double[minutes.size()][counts.length];
        long[] before = (previous == null ? RowCounts.NONE : previous.report().rows()).toArray();
        double seconds = Math.max(now - (previous == null ? report.startedAt() : previous.reportedAt()), 1) / 1000.0;
        double age = Math.max((now - report.startedAt()) / 1000.0, seconds);
        for (int period = 0; period < minutes.size(); period++) {
            double weight = Math.max(-Math.expm1(-seconds / (60.0 * minutes.get(period))), seconds / age);
            for (int count = 0; count < counts.length; count++) {
                double rate = Math.max(counts[count] - before[count], 0) / seconds;
                rates[period][count] = previous == null
                        ? rate
                        : weight * rate + (1 - weight) * previous.rates()[period][count];
            }
        }
        return rates;
    }
}
