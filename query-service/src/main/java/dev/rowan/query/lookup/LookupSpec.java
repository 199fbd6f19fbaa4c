package dev.rowan.query.lookup;

import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.planner.nativequery.Clause;
import java.util.Map;

/** A lookup in Druid's JSON. */
record LookupSpec(String version, Factory lookupExtractorFactory) {
    record Factory(String type, Map<String, String> map) {}

    static LookupSpec of(Lookup lookup) {
        return new LookupSpec(lookup.version(), new Factory("map", lookup.entries()));
    }

    static Lookup read(String tier, String name, Clause spec) {
        Clause factory = spec.get("lookupExtractorFactory");
        if (!factory.type().equals("map")) {
            throw factory.get("type").invalid("Lookups of type [" + factory.type() + "] are not supported. Use [map]");
        }
        return new Lookup(tier, name, spec.get("version").text(""), factory.get("map").entries());
    }
}
