package dev.rowan.metadata.catalog;

import dev.rowan.metadata.database.Sql;
import dev.rowan.service.monitor.IngestMeters;
import dev.rowan.service.monitor.Meters;
import dev.rowan.service.monitor.PolledGauges;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The size of each table, read with one statement whenever the meters are. */
@Component
final class TableMeters {
    private static final String SIZES = "select table_name, count(*), sum(row_count), sum(byte_count) "
            + "from segment_entry where removed_version = " + Entry.NOT_REMOVED + " group by table_name";

    private record Size(String table, long segments, long rows, long bytes) {}

    TableMeters(Meters meters, IngestMeters ingestion, Sql sql) {
        Map<PolledGauges, ToLongFunction<Size>> gauges = Map.of(
                new PolledGauges(meters, "table.segments", "Segments in the newest version"), Size::segments,
                new PolledGauges(meters, "table.rows", "Rows stored in those segments"), Size::rows,
                new PolledGauges(meters, "table.bytes", "The size of those segments"), Size::bytes);
        meters.refreshWith(() -> {
            List<Size> sizes = sql.list(
                    SIZES, (row, _) -> new Size(row.getString(1), row.getLong(2), row.getLong(3), row.getLong(4)));
            gauges.forEach((family, measure) -> family.set(sizes.stream().collect(Collectors.groupingBy(
                    size -> Tags.of(Meters.TABLE, meters.label(size.table())), Collectors.summingLong(measure)))));
            // A counter shows no increase for the load that it is born with, so each replica has them beforehand.
            for (Size size : sizes) {
                ingestion.read(size.table(), IngestMeters.Source.BATCH, 0, 0, 0, 0);
                ingestion.committed(size.table(), 0, List.of());
            }
        });
    }
}
