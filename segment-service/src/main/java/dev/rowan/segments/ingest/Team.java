package dev.rowan.segments.ingest;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.task.PartRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The nodes that can share a load.
 *
 * @param others the live segment nodes but this one, by the name that a log calls them
 * @param minPartBytes less input than this is not worth another node's segments
 */
record Team(PartHost self, Supplier<Map<String, PartRunner>> others, long minPartBytes) {
    /**
     * The byte at which each part starts, and the last ends. Neighbours stay together, as they often share time.
     *
     * @param withinFiles whether a part may end within a file
     */
    List<Long> cuts(List<InputFile> files, int nodes, boolean withinFiles) {
        long total = files.stream().mapToLong(InputFile::size).sum();
        int parts = Math.clamp(total / minPartBytes, 1, nodes);
        List<Long> cuts = new ArrayList<>(List.of(0L));
        while (withinFiles && cuts.size() < parts) {
            cuts.add(total / parts * cuts.size());
        }
        long before = 0;
        for (InputFile file : files) {
            long middle = before + file.size() / 2;
            if (before > cuts.getLast() && before < total && cuts.size() < parts
                    && middle >= total / parts * cuts.size()) {
                cuts.add(before);
            }
            before += file.size();
        }
        // One more, for an empty file at the very end.
        cuts.add(total + 1);
        return cuts;
    }
}
