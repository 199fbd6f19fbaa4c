package dev.rowan.contracts.spec;

import java.util.List;

final class InputFormatParser {
    private InputFormatParser() {}

    static InputFormatSpec parse(SpecObject format) {
        String type = format.choice("type", null, "json", "csv", "tsv", "parquet", "avro_ocf");
        return switch (type) {
            case "json" -> json(format);
            case "parquet" -> new InputFormatSpec.Parquet(
                    FlattenSpec.parse(format.allow("type flattenSpec binaryAsString")),
                    format.flag("binaryAsString", false));
            case "avro_ocf" -> new InputFormatSpec.Avro(
                    FlattenSpec.parse(format.allow("type flattenSpec schema binaryAsString extractUnionsByType")),
                    format.flag("binaryAsString", false),
                    format.flag("extractUnionsByType", false),
                    format.has("schema") ? format.object("schema").json().toString() : null);
            default -> delimited(format, type.equals("csv"));
        };
    }

    /** The format of an ioConfig. A Delta table is always Parquet, and a stored table has none to read. */
    static InputFormatSpec parse(SpecObject io, InputSourceSpec source) {
        if (source instanceof InputSourceSpec.Druid) {
            return new InputFormatSpec.Json(FlattenSpec.NONE);
        }
        if (!(source instanceof InputSourceSpec.Delta)) {
            return parse(io.object("inputFormat"));
        }
        return io.has("inputFormat") && parse(io.object("inputFormat")) instanceof InputFormatSpec.Parquet parquet
                ? parquet
                : new InputFormatSpec.Parquet(FlattenSpec.NONE, false);
    }

    static InputFormatSpec json(SpecObject format) {
        format.allow("type flattenSpec featureSpec keepNullColumns assumeNewlineDelimited useJsonNodeReader")
                .refuse("featureSpec", "The input must be standard JSON.");
        return new InputFormatSpec.Json(FlattenSpec.parse(format));
    }

    static InputFormatSpec delimited(SpecObject format, boolean csv) {
        format.allow("type columns listDelimiter findColumnsFromHeader hasHeaderRow skipHeaderRows tryParseNumbers"
                + (csv ? "" : " delimiter quoted"));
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
                format.flag("quoted", csv || delimiter.equals(";")),
                columns,
                format.number("skipHeaderRows", 0, 0),
                format.flag("tryParseNumbers", false));
    }
}
