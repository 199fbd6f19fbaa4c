package dev.rowan.metadata.catalog;

import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.List;

/**
 * One segment's part in a range of a table's versions. Narrowing a segment ends its entry and begins another for the
 * same file, so an entry changes only once, when it is removed, and every past version stays readable.
 */
@Entity
class SegmentEntry {
    static final long NOT_REMOVED = Long.MAX_VALUE;

    @Id
    String id;

    String tableName;
    String segmentId;
    String storageKey;
    String schemaId;
    long chunkStart;
    long chunkEnd;
    String visible;
    long minTime;
    long maxTime;
    long rowCount;
    long byteCount;
    String columnRanges;
    /** The version that brought the file, its place in that commit, and the time of that commit. */
    long originVersion;

    int originPosition;
    long committedAt;
    long addedVersion;
    long removedVersion;

    SegmentEntry() {}

    SegmentEntry(String table, SegmentRef segment, String schemaId, long version) {
        this.id = segment.id() + "@" + version;
        this.tableName = table;
        this.segmentId = segment.id();
        this.storageKey = segment.storageKey();
        this.schemaId = schemaId;
        this.chunkStart = segment.chunk().start();
        this.chunkEnd = segment.chunk().end();
        this.visible = Columns.toJson(segment.visible());
        this.minTime = segment.minTime();
        this.maxTime = segment.maxTime();
        this.rowCount = segment.rows();
        this.byteCount = segment.bytes();
        this.columnRanges = Columns.toJson(segment.ranges());
        this.addedVersion = version;
        this.removedVersion = NOT_REMOVED;
    }

    SegmentEntry from(long version, int position, long time) {
        originVersion = version;
        originPosition = position;
        committedAt = time;
        return this;
    }

    SegmentEntry narrowedTo(List<Interval> remaining, long version) {
        return new SegmentEntry(tableName, toRef(remaining), schemaId, version)
                .from(originVersion, originPosition, committedAt);
    }

    SegmentRef toRef() {
        return toRef(Columns.intervals(visible));
    }

    private SegmentRef toRef(List<Interval> ranges) {
        return new SegmentRef(
                segmentId, storageKey, new Interval(chunkStart, chunkEnd), ranges, minTime, maxTime, rowCount,
                byteCount, List.of(Columns.fromJson(columnRanges, ColumnRange[].class)));
    }
}
