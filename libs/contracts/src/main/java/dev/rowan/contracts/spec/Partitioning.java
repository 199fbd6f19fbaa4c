package dev.rowan.contracts.spec;

import java.util.List;

/**
 * How a time chunk's rows are divided among segments.
 *
 * @param shards for {@link Kind#HASHED}, how many there are, or 0 for as many as {@code rowsPerSegment} asks for
 * @param dimensions what is hashed; none stands for the time and every dimension
 */
public record Partitioning(Kind kind, int rowsPerSegment, int shards, List<String> dimensions, boolean perfectRollup) {
    private static final int DEFAULT_ROWS = 5_000_000;
    private static final int MAX_SHARDS = 10_000;

    public enum Kind {
        DYNAMIC,
        HASHED
    }

    static Partitioning parse(SpecObject tuning, DimensionsSpec dimensions) {
        boolean perfect = tuning.flag("forceGuaranteedRollup", false);
        if (!tuning.has("partitionsSpec")) {
            return perfect || size(tuning, 0, "numShards") > 0 ? hashed(tuning, dimensions) : dynamic(tuning, false);
        }
        SpecObject spec = tuning.object("partitionsSpec");
        if (spec.choice("type", "hashed", "dynamic", "hashed").equals("dynamic")) {
            return dynamic(spec.allow("type maxRowsPerSegment maxTotalRows"), perfect);
        }
        spec.allow("""
                type numShards targetRowsPerSegment maxRowsPerSegment targetPartitionSize partitionDimensions
                partitionFunction
                """);
        return hashed(spec, dimensions);
    }

    private static Partitioning dynamic(SpecObject spec, boolean perfect) {
        int rows = size(spec, DEFAULT_ROWS, "maxRowsPerSegment", "targetPartitionSize");
        return new Partitioning(Kind.DYNAMIC, rows, 0, List.of(), perfect);
    }

    private static Partitioning hashed(SpecObject spec, DimensionsSpec dimensions) {
        int shards = size(spec, 0, "numShards");
        int rows = size(spec, 0, "targetRowsPerSegment", "targetPartitionSize", "maxRowsPerSegment");
        if (shards > MAX_SHARDS) {
            throw spec.invalid("numShards", "must be at most " + MAX_SHARDS);
        }
        if (shards > 0 && rows > 0) {
            throw spec.invalid("numShards", "cannot be given together with a number of rows per segment");
        }
        List<String> names = spec.texts("partitionDimensions");
        for (String name : names) {
            if (dimensions.discovery() == DimensionsSpec.Discovery.NONE
                    && dimensions.declared().stream().noneMatch(dimension -> dimension.name().equals(name))) {
                throw spec.invalid("partitionDimensions", "names [" + name + "], which is not a dimension");
            }
        }
        return new Partitioning(Kind.HASHED, rows > 0 ? rows : DEFAULT_ROWS, shards, names, true);
    }

    /** The first of the keys that is set. Older specs write -1 for one that is not. */
    private static int size(SpecObject spec, int otherwise, String... keys) {
        for (String key : keys) {
            if (spec.number(key, -1, -1) >= 0) {
                return (int) Math.min(spec.number(key, 1, 1), Integer.MAX_VALUE);
            }
        }
        return otherwise;
    }
}
