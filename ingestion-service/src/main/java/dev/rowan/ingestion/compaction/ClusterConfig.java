package dev.rowan.ingestion.compaction;

import com.google.common.collect.ImmutableMap;
import dev.rowan.engine.error.RowanException;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Druid's settings for all compaction. Only the most tasks at a time has a meaning here. */
record ClusterConfig(double compactionTaskSlotRatio, int maxCompactionTaskSlots) {
    /** The name that it is stored under, which no table can have. */
    static final String NAME = "/";

    private static final ClusterConfig DEFAULT = new ClusterConfig(0.1, Integer.MAX_VALUE);

    ClusterConfig {
        if (!(compactionTaskSlotRatio >= 0 && compactionTaskSlotRatio <= 1) || maxCompactionTaskSlots < 0) {
            throw RowanException.invalid("The slots' [ratio] must be from 0 to 1, and their [max] at least 0");
        }
    }

    static ClusterConfig of(Map<String, String> stored) {
        String json = stored.get(NAME);
        return json == null ? DEFAULT : JsonMapper.shared().readValue(json, ClusterConfig.class);
    }

    Map<String, Object> describe() {
        return ImmutableMap.of(
                "compactionTaskSlotRatio", compactionTaskSlotRatio,
                "maxCompactionTaskSlots", maxCompactionTaskSlots,
                "compactionPolicy", Map.of("type", "newestSegmentFirst"),
                "useSupervisors", false,
                "engine", "native");
    }
}
