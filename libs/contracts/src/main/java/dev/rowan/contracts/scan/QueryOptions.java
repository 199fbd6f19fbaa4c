package dev.rowan.contracts.scan;

/**
 * The part of a query's context that nodes act on.
 *
 * @param timeoutMillis the time that is left, or 0 for no limit
 * @param useCache whether to read cached results of segments
 * @param populateCache whether to write them
 */
public record QueryOptions(long timeoutMillis, boolean useCache, boolean populateCache) {
    public static final QueryOptions UNCACHED = new QueryOptions(0, false, false);

    public QueryOptions withTimeout(long millis) {
        return new QueryOptions(millis, useCache, populateCache);
    }
}
