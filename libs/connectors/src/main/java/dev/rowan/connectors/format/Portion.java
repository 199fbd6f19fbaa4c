package dev.rowan.connectors.format;

import dev.rowan.connectors.source.InputFile;
import java.util.ArrayList;
import java.util.List;

/**
 * A range of a load's bytes, counted as if its files lay end to end. A row group, an Avro split or a text file belongs
 * to the portion that holds its middle, so portions that adjoin read each record once.
 */
public record Portion(long from, long to) {
    public static final Portion ALL = new Portion(0, Long.MAX_VALUE);

    boolean holds(long start, long bytes) {
        long middle = start + bytes / 2;
        return middle >= from && middle < to;
    }

    boolean touches(long start, long bytes) {
        return start < to && start + Math.max(bytes, 1) > from;
    }

    List<InputFile> wholeFiles(List<InputFile> files) {
        List<InputFile> held = new ArrayList<>();
        long start = 0;
        for (InputFile file : files) {
            if (holds(start, file.size())) {
                held.add(file);
            }
            start += file.size();
        }
        return held;
    }
}
