package dev.rowan.service.monitor;

import dev.rowan.contracts.catalog.NewSegment;
import io.micrometer.core.instrument.Counter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Counts what becomes of input rows, in the same meters for batches and streams. */
public final class IngestMeters {
    private final Meters meters;

    public enum Source { BATCH, STREAM }

    public IngestMeters(Meters meters) {
        this.meters = meters;
    }

    /** Every row that is read has one of these outcomes. {@code stored} counts rows before rollup. */
    public void read(String table, Source source, long stored, long filtered, long duplicate, long rejected) {
        Map.of("stored", stored, "filtered", filtered, "duplicate", duplicate, "rejected", rejected)
                .forEach((outcome, rows) -> Counter.builder("ingest.rows")
                        .description("Input rows, by what became of them")
                        .tags(Meters.TABLE, meters.label(table), "outcome", outcome)
                        .tag("source", source.name().toLowerCase(Locale.ROOT))
                        .register(meters.registry())
                        .increment((double) rows));
    }

    /** The ratio of the two counters is what rollup saves. */
    public void committed(String table, long inputRows, List<NewSegment> written) {
        Counter.builder("rollup.input.rows")
                .description("Committed rows, before rollup")
                .tag(Meters.TABLE, meters.label(table))
                .register(meters.registry())
                .increment((double) inputRows);
        Counter.builder("rollup.output.rows")
                .description("Committed rows, after rollup")
                .tag(Meters.TABLE, meters.label(table))
                .register(meters.registry())
                .increment((double) written.stream().mapToLong(added -> added.segment().rows()).sum());
    }
}
