package dev.rowan.contracts.lookup;

import java.util.Map;

/**
 * A named map of strings.
 *
 * @param version chosen by the user. As in Druid, only a version that sorts later may replace a lookup
 */
public record Lookup(String tier, String name, String version, Map<String, String> entries) {
    /** The tier whose lookups queries see. */
    public static final String DEFAULT_TIER = "__default";
}
