package dev.rowan.metadata.coordinator;

import java.util.Map;

/** How much a request asks for, by Druid's {@code ?simple} and {@code ?full}. */
enum Detail {
    PLAIN,
    SIMPLE,
    FULL;

    static Detail of(Map<String, String> parameters) {
        if (parameters.containsKey("full")) {
            return FULL;
        }
        return parameters.containsKey("simple") ? SIMPLE : PLAIN;
    }
}
