package dev.rowan.segments.dedupe;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentUploads;
import java.util.List;

/** Writes and merges the id files that the catalog keeps. */
public final class IdFiles {
    private IdFiles() {}

    static void write(Interval chunk, Ids ids, SegmentUploads uploads) {
        uploads.write(chunk, Ids.FIELDS, ids.rows().bytes(), path -> IdFile.write(path, ids));
    }

    /** Merges files of one time chunk into as few as will hold them, without the ids that no longer count. */
    public static void merge(
            List<SegmentRef> files, SegmentCache segments, SegmentUploads uploads, Execution execution) {
        IdFile.merge(
                files.stream().map(file -> new IdFile(segments.get(file), file.visible())).toList(),
                IdSet.maxHeld(execution.engine()),
                System.currentTimeMillis(),
                execution,
                piece -> write(files.getFirst().chunk(), piece, uploads));
    }
}
