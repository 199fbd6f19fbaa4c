package dev.rowan.metadata.catalog;

import java.util.List;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface SegmentEntries extends Repository<SegmentEntry, String> {
    @Query("""
            select e from SegmentEntry e
            where e.tableName = :table and e.removedVersion > :version and e.addedVersion <= :version""")
    List<SegmentEntry> at(String table, long version);

    @Query("""
            select e from SegmentEntry e
            where e.tableName = :table and e.removedVersion > :version
              and e.chunkEnd > :start and e.chunkStart < :end""")
    List<SegmentEntry> liveWithin(String table, long version, long start, long end);
}
