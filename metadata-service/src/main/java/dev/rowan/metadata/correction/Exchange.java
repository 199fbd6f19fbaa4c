package dev.rowan.metadata.correction;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.IdChange;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.metadata.catalog.Documents;
import dev.rowan.metadata.catalog.Entry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Live entries that are to end, and ended ones that are to come back, by id. */
final class Exchange {
    final Map<String, Entry> leaving = new LinkedHashMap<>();
    final Map<String, Entry> returning = new LinkedHashMap<>();

    TableChange toChange(String table, ChangeKind kind, long readAt, Documents documents) {
        List<NewSegment> segments = of(returning, false)
                .map(entry -> new NewSegment(
                        entry.segment(), documents.get(entry.file().schema(), SegmentSchema.class),
                        entry.file().source()))
                .toList();
        return TableChange.swap(table, kind, readAt, of(leaving, false).map(Entry::id).toList(), segments)
                .withIds(new IdChange(
                        List.of(), of(returning, true).map(Entry::segment).toList(),
                        of(leaving, true).map(Entry::id).toList()));
    }

    private static Stream<Entry> of(Map<String, Entry> entries, boolean ids) {
        return entries.values().stream().filter(entry -> entry.file().holdsIds() == ids);
    }
}
