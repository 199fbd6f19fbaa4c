package dev.rowan.contracts.spec;

/**
 * A grouping of a load's rows that is stored in their place.
 *
 * @param inputs the spec's dimensions, which are the columns of {@code _input}
 */
public record RollupSql(String sql, DimensionsSpec inputs) {}
