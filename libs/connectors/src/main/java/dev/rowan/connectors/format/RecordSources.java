package dev.rowan.connectors.format;

import dev.rowan.connectors.avro.AvroFile;
import dev.rowan.connectors.fields.FieldPlan;
import dev.rowan.connectors.parquet.ParquetFile;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.text.TextSource;
import dev.rowan.contracts.spec.InputFormatSpec;
import java.util.List;

/** Chooses the reader for a format. The libraries of one are loaded only once it is used. */
public final class RecordSources {
    private RecordSources() {}

    public static RecordSource of(List<InputFile> files, InputFormatSpec format, ReadSchema schema) {
        return of(files, Portion.ALL, format, schema);
    }

    public static RecordSource of(List<InputFile> files, Portion portion, InputFormatSpec format, ReadSchema schema) {
        return switch (format) {
            case InputFormatSpec.Json _, InputFormatSpec.Delimited _ ->
                    new TextSource(portion.wholeFiles(files), format, schema);
            case InputFormatSpec.Parquet parquet ->
                    new SplitSource(files, portion, new FieldPlan(schema, format.flatten()),
                            (file, wanted) -> ParquetFile.splits(file, wanted, parquet.binaryAsString()));
            case InputFormatSpec.Avro avro -> new SplitSource(files, portion, new FieldPlan(schema, format.flatten()),
                    (file, wanted) -> AvroFile.splits(file, wanted, avro));
        };
    }

    /** Whether portions can share one file. In text, only reading from the start tells where a record begins. */
    public static boolean dividesFiles(InputFormatSpec format) {
        return format instanceof InputFormatSpec.Parquet || format instanceof InputFormatSpec.Avro;
    }
}
