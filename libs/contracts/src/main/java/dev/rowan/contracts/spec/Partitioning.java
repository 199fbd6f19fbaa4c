package dev.rowan.contracts.spec;

import java.util.List;

/**
 * How a time chunk's rows are divided among segments.
 *
 * @param shards for {@link Kind#HASHED}, how many there are, or 0 for as many as {@code rowsPerSegment} asks for
 * @param dimensions what is hashed or ranged; for a hash, none stands for the time and every dimension
 */
public record Partitioning(Kind kind, int rowsPerSegment, int shards, List<String> dimensions, boolean perfectRollup) {
    private static final int DEFAULT_ROWS = 5_000_000;
    private static final int MAX_SHARDS = 10_000;

    public static final Partitioning DEFAULT = new Partitioning(Kind.DYNAMIC, DEFAULT_ROWS, 0, List.of(), false);

    public enum Kind {
        DYNAMIC,
        HASHED,
        RANGE
    }

    /** Segments of up to that many rows, each with a range of these columns' values that queries can skip it by. */
    public static Partitioning range(List<String> columns, int rowsPerSegment) {
        return new Partitioning(Kind.RANGE, rowsPerSegment, 0, List.copyOf(columns), true);
    }

    /** The columns whose ranges the catalog keeps. */
    public List<String> rangeColumns() {
        return kind == Kind.RANGE ? dimensions : List.of();
    }

    static Partitioning parse(SpecObject tuning, DimensionsSpec dimensions) {
        boolean perfect = tuning.flag("forceGuaranteedRollup", false);
        if (!tuning.has("partitionsSpec")) {
            return perfect || size(tuning, 0, "numShards") > 0 ? hashed(tuning, dimensions) : dynamic(tuning);
        }
        SpecObject spec = tuning.object("partitionsSpec");
        String type = spec.choice("type", "hashed", "dynamic", "hashed", "range", "single_dim");
        if (type.equals("range") || type.equals("single_dim")) {
            return range(spec, type.equals("range") ? "partitionDimensions" : "partitionDimension", dimensions);
        }
        if (type.equals("dynamic")) {
            if (perfect) {
                throw tuning.invalid("forceGuaranteedRollup", "needs hashed or range partitions, not dynamic ones");
            }
            return dynamic(spec.allow("type maxRowsPerSegment maxTotalRows"));
        }
        spec.allow("""
                type numShards targetRowsPerSegment maxRowsPerSegment targetPartitionSize partitionDimensions
                partitionFunction
                """);
        return hashed(spec, dimensions);
    }

    private static Partitioning dynamic(SpecObject spec) {
        int rows = size(spec, DEFAULT_ROWS, "maxRowsPerSegment", "targetPartitionSize");
        return new Partitioning(Kind.DYNAMIC, rows, 0, List.of(), false);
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
        checkNames(spec, "partitionDimensions", names, dimensions);
        return new Partitioning(Kind.HASHED, rows > 0 ? rows : DEFAULT_ROWS, shards, names, true);
    }

    private static Partitioning range(SpecObject spec, String key, DimensionsSpec dimensions) {
        spec.allow("type targetRowsPerSegment maxRowsPerSegment targetPartitionSize maxPartitionSize assumeGrouped "
                + key);
        List<String> names = key.equals("partitionDimension") ? List.of(spec.name(key)) : spec.texts(key);
        if (names.isEmpty()) {
            throw spec.invalid(key, "must name at least one dimension");
        }
        checkNames(spec, key, names, dimensions);
        return range(names, size(spec, DEFAULT_ROWS,
                "targetRowsPerSegment", "targetPartitionSize", "maxRowsPerSegment", "maxPartitionSize"));
    }

    private static void checkNames(SpecObject spec, String key, List<String> names, DimensionsSpec dimensions) {
        for (String name : names) {
            if (dimensions.discovery() == DimensionsSpec.Discovery.NONE
                    && dimensions.declared().stream().noneMatch(dimension -> dimension.name().equals(name))) {
                throw spec.invalid(key, "names [" + name + "], which is not a dimension");
            }
        }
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
