package dev.rowan.contracts.spec;

import java.util.List;

final class InputFormatParser {
    private InputFormatParser() {}

    static InputFormatSpec parse(SpecObject format) {
        String type = format.choice("type", null, "json", "csv", "tsv");
        if (!type.equals("json")) {
            return delimited(format, type.equals("csv"));
        }
        format.allow("type flattenSpec featureSpec keepNullColumns assumeNewlineDelimited useJsonNodeReader")
                .refuse("featureSpec", "The input must be standard JSON.")
                .objectOrEmpty("flattenSpec")
                .allow("useFieldDiscovery fields")
                .refuse("fields", "Use transforms with json_value.");
        return new InputFormatSpec.Json();
    }

    private static InputFormatSpec delimited(SpecObject format, boolean csv) {
        format.allow("type columns listDelimiter findColumnsFromHeader hasHeaderRow skipHeaderRows tryParseNumbers"
                + (csv ? "" : " delimiter"));
        String delimiter = format.text("delimiter", csv ? "," : "\t");
        String listDelimiter = format.has("listDelimiter") ? format.name("listDelimiter") : "\u0001";
        if (delimiter.isEmpty() || delimiter.contains("\n") || delimiter.contains("\r") || delimiter.contains("\"")) {
            throw format.invalid("delimiter", "must not be empty, or hold a line break or a quote");
        }
        if (delimiter.equals(listDelimiter) && format.has("listDelimiter")) {
            throw format.invalid("listDelimiter", "must differ from the delimiter");
        }
        boolean header = format.flag("findColumnsFromHeader", format.flag("hasHeaderRow", false));
        List<String> columns = header ? List.of() : format.texts("columns");
        if (!header && columns.isEmpty()) {
            throw format.invalid("columns", "is required unless findColumnsFromHeader is true");
        }
        // Spreadsheets save "CSV" with semicolons in much of the world, and quote it in the same way.
        return new InputFormatSpec.Delimited(
                delimiter,
                listDelimiter,
                csv || delimiter.equals(";"),
                columns,
                format.number("skipHeaderRows", 0, 0),
                format.flag("tryParseNumbers", false));
    }
}
