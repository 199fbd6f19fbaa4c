package dev.rowan.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.standalone.RowanClient;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/**
 * A table of events that are numbered from 0 within each of its lanes, and are sent in that order. So whatever a query
 * sees of a lane must be its first so many events: one that is lost or doubled spoils the count or the sum.
 */
record NumberedEvents(RowanClient rowan, String table, int lanes) {
    static final int DAYS = 8;
    static final Instant START = Instant.parse("2025-01-01T00:00:00Z");

    /** Neighbours fall on different days, so that new events keep arriving in time that is being replaced. */
    String event(long id) {
        long number = id / lanes;
        long time = START.plus(Duration.ofDays(number % DAYS)).toEpochMilli() + number;
        return "{\"timestamp\":" + time + ",\"id\":" + id + ",\"lane\":" + id % lanes + ",\"n\":" + number + "}";
    }

    String dataSchema() {
        return """
                {"dataSource": "%s", "timestampSpec": {"column": "timestamp", "format": "millis"},
                 "dimensionsSpec": {"dimensions": [
                   {"type": "long", "name": "id"}, {"type": "long", "name": "lane"}, {"type": "long", "name": "n"}]},
                 "granularitySpec": {"segmentGranularity": "day", "rollup": false}}""".formatted(table);
    }

    /** How many events a query sees, having checked that it sees each once. */
    long checkedCount() {
        JsonNode rows = rowan.sql("SELECT lane, COUNT(*) AS c, SUM(n) AS s, MAX(n) AS m FROM " + table + " GROUP BY 1");
        long total = 0;
        for (JsonNode lane : rows) {
            long count = lane.get("c").asLong();
            if (lane.get("m").asLong() != count - 1 || lane.get("s").asLong() != count * (count - 1) / 2) {
                throw new IllegalStateException("A query on " + table + " lost or doubled events: " + rows);
            }
            total += count;
        }
        return total;
    }

    void assertHolds(long count) {
        assertThat(rowan.sql("SELECT COUNT(*) AS c, SUM(id) AS s, COUNT(DISTINCT id) AS d FROM " + table))
                .hasToString("[{\"c\":%d,\"s\":%d,\"d\":%d}]".formatted(count, count * (count - 1) / 2, count));
    }

    /** A statement that puts a day's own rows in their place. */
    String replacement(int day) {
        String literals = "__time >= TIMESTAMP '2025-01-%02d' AND __time < TIMESTAMP '2025-01-%02d'"
                .formatted(day + 1, day + 2);
        return "REPLACE INTO %s OVERWRITE WHERE %s SELECT * FROM %s WHERE %s PARTITIONED BY DAY"
                .formatted(table, literals, table, literals);
    }

    String compaction(int day) {
        return """
                {"type": "compact", "dataSource": "%s", "ioConfig": {"type": "compact",
                 "inputSpec": {"type": "interval", "interval": "2025-01-%02d/P1D"}}}""".formatted(table, day + 1);
    }
}
