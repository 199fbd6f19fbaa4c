package dev.rowan.contracts.catalog;

/**
 * How many of a version's segments have one schema, so that nobody reads the segments to know the table's columns.
 *
 * @param latestChunk the start of the latest time chunk that has had the schema
 */
public record SchemaUse(String schema, int segments, long latestChunk) {}
