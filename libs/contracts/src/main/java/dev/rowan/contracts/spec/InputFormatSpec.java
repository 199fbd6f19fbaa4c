package dev.rowan.contracts.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a load's bytes make records. */
public sealed interface InputFormatSpec {
    default FlattenSpec flatten() {
        return FlattenSpec.NONE;
    }

    /** JSON objects: one a line, pretty-printed, or in an array. */
    record Json(FlattenSpec flatten) implements InputFormatSpec {
        public Json() {
            this(FlattenSpec.NONE);
        }
    }

    /** @param binaryAsString whether bytes with no annotation are UTF-8 text, or else are given in base64 */
    record Parquet(FlattenSpec flatten, boolean binaryAsString) implements InputFormatSpec {}

    /**
     * Avro object container files.
     *
     * @param extractUnionsByType whether a union's value is an object whose one key names the value's type
     * @param schema the JSON of a schema to read with, or null for each file's own
     */
    record Avro(FlattenSpec flatten, boolean binaryAsString, boolean extractUnionsByType, @Nullable String schema)
            implements InputFormatSpec {}

    /**
     * CSV or TSV.
     *
     * @param quoted whether a field may be enclosed in double quotes
     * @param columns the names of the fields, or none to read them from a header
     * @param parseNumbers whether a field of no declared type is a number where it looks like one
     */
    record Delimited(
            String delimiter,
            String listDelimiter,
            boolean quoted,
            List<String> columns,
            long skipHeaderRows,
            boolean parseNumbers) implements InputFormatSpec {}
}
