package dev.rowan.contracts.spec;

import java.util.List;

/** How a load's bytes make records. */
public sealed interface InputFormatSpec {
    /** JSON objects: one a line, pretty-printed, or in an array. */
    record Json() implements InputFormatSpec {}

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
