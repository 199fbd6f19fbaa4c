package dev.rowan.contracts.catalog;

/**
 * What the catalog knows of a segment beyond what a scan needs.
 *
 * @param schema a position in {@link TableSnapshot#schemas}
 * @param committedAt epoch milliseconds; Druid's API shows this as the segment's version
 * @param partition the segment's number among those of its time chunk in this version of the table, from 0
 */
public record SegmentDetails(int schema, long committedAt, int partition) {}
