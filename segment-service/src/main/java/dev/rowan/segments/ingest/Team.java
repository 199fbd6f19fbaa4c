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
    /** Where each part's run of files starts, and the last ends. Neighbours stay together, as they often share time. */
    List<Integer> cuts(List<InputFile> files, int nodes) {
        long total = files.stream().mapToLong(InputFile::size).sum();
        int parts = Math.clamp(total / minPartBytes, 1, nodes);
        List<Integer> cuts = new ArrayList<>(List.of(0));
        long before = 0;
        for (int file = 0; file < files.size(); file++) {
            long middle = before + files.get(file).size() / 2;
            if (before > 0 && before < total && cuts.size() < parts && middle >= total / parts * cuts.size()) {
                cuts.add(file);
            }
            before += files.get(file).size();
        }
        cuts.add(files.size());
        return cuts;
    }
}
