package dev.rowan.contracts.spec;

import dev.rowan.engine.time.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where a load's bytes come from. */
public sealed interface InputSourceSpec {
    /** @param filter Druid's filter JSON, for the rows to read */
    record Druid(String table, Interval interval, @Nullable JsonNode filter) implements InputSourceSpec {}

    record Inline(String data) implements InputSourceSpec {}

    /** @param snapshotVersion null for the latest */
    record Delta(String tablePath, @Nullable DeltaFilter filter, @Nullable Long snapshotVersion)
            implements InputSourceSpec {}

    /** The listed files, and those below {@code baseDir} whose names match the wildcard {@code filter}. */
    record Local(@Nullable String baseDir, String filter, List<String> files) implements InputSourceSpec {}
}
