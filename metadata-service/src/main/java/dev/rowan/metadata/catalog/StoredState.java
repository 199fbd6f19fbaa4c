package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.SchemaUse;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableState;
import dev.rowan.engine.time.Interval;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link TableState} as each version keeps it, with the totals that spare a commit from reading the segments.
 *
 * @param properties with {@code declared}, the id of a document
 * @param uses oldest schema first
 */
public record StoredState(
        @Nullable String properties,
        @Nullable String declared,
        List<StreamPosition> positions,
        Map<String, Long> views,
        List<Interval> expired,
        List<SchemaUse> uses,
        int idFiles) {
    static final StoredState EMPTY = of(List.of());

    static StoredState of(List<SchemaUse> uses) {
        return new StoredState(null, null, List.of(), Map.of(), List.of(), uses, 0);
    }

    boolean exists() {
        return declared != null || !uses.isEmpty();
    }

    public TableState resolve(Documents documents) {
        return new TableState(
                properties == null ? TableProperties.NONE : documents.get(properties, TableProperties.class),
                declared == null ? null : documents.get(declared, SegmentSchema.class),
                positions, views, expired);
    }
}
