package dev.rowan.contracts.spec;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Which fields become dimensions: the declared ones, and then any that are discovered and not excluded. */
public record DimensionsSpec(List<Dimension> declared, Set<String> exclusions, Discovery discovery) {
    public static final int MAX_COLUMNS = 4096;

    /** How undeclared fields are stored. */
    public enum Discovery {
        NONE,
        STRINGS,
        TYPED
    }

    static DimensionsSpec parse(SpecObject spec) {
        spec.allow("""
                dimensions dimensionExclusions spatialDimensions includeAllDimensions useSchemaDiscovery
                forceSegmentSortByTime
                """).refuse("spatialDimensions", "Store the coordinates as double dimensions.");
        Set<String> exclusions = Set.copyOf(spec.texts("dimensionExclusions"));
        List<JsonNode> listed = spec.list("dimensions");
        List<Dimension> declared = new ArrayList<>();
        for (int i = 0; i < listed.size(); i++) {
            JsonNode entry = listed.get(i);
            JsonNode object = entry.isString() ? JsonNodeFactory.instance.objectNode().set("name", entry) : entry;
            Dimension dimension = Dimension.parse(spec.element("dimensions", i, object));
            // Druid lists the time column here to place it in the sort order. It is always first in Rowan.
            if (!dimension.name().equals(Field.TIME.name())) {
                if (exclusions.contains(dimension.name())) {
                    throw spec.invalid("dimensionExclusions", "names the dimension [" + dimension.name() + "]");
                }
                declared.add(dimension);
            }
        }
        Discovery discovery = listed.isEmpty() || spec.flag("includeAllDimensions", false)
                ? Discovery.STRINGS
                : Discovery.NONE;
        boolean typed = spec.flag("useSchemaDiscovery", false);
        return new DimensionsSpec(List.copyOf(declared), exclusions, typed ? Discovery.TYPED : discovery);
    }

    /** The dimension that an undeclared field becomes. */
    public Dimension discovered(String name) {
        return new Dimension(name, discovery == Discovery.TYPED ? null : DataType.STRING);
    }
}
