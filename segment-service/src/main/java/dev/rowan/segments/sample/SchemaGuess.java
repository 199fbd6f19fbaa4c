package dev.rowan.segments.sample;

import dev.rowan.connectors.read.InputValues;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.contracts.spec.Spelling;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Proposes the data schema that stores a file's rows as they are. */
final class SchemaGuess {
    private static final int SAMPLED_ROWS = 50_000;
    /** Smaller input would make many tiny segments if each day had its own. */
    private static final long DAILY_BYTES = 256 << 20;

    private final SamplerSpec.Hints hints;
    private final Doubts doubts;
    private final RawSample sample;
    private final InputFormatSpec format;
    private final List<InputFile> files;
    private final long bytes;
    /** JSON fields with whole numbers that neither a long nor a double would keep. */
    private final Set<String> longIds = new HashSet<>();

    SchemaGuess(
            List<InputFile> files, InputFormatSpec format, SamplerSpec.Hints hints, Doubts doubts,
                    Execution execution) {
        this.hints = hints;
        this.doubts = doubts;
        this.format = format;
        this.files = files;
        bytes = files.stream().mapToLong(InputFile::size).sum();
        sample = new RawSample(files, format, SAMPLED_ROWS, execution);
    }

    /** For a stream, which has no end to look at and is taken to be large. */
    SchemaGuess(RawSample sample, InputFormatSpec format, SamplerSpec.Hints hints, Doubts doubts) {
        this.hints = hints;
        this.doubts = doubts;
        this.format = format;
        this.sample = sample;
        files = List.of();
        bytes = DAILY_BYTES;
    }

    /** Adds to the sample whatever the rest of a text input has that could prove a guess wrong. */
    void lookBeyondSample(long deadline, Execution execution) {
        boolean isText = format instanceof InputFormatSpec.Delimited || format instanceof InputFormatSpec.Json;
        if (hints.trustSample() || !isText) {
            return;
        }
        checkNames();
        String time = new TimeGuess(sample, hints, new Doubts()).choose().map(DataSchema.Timestamp::column).orElse("");
        List<String> columns = sample.names().stream().filter(name -> name.equals(time) || mayBeNumber(name)).toList();
        if (columns.isEmpty()) {
            return;
        }
        UnusualValues unusual = new UnusualValues(files, format, columns, deadline, execution);
        for (String column : columns) {
            if (format instanceof InputFormatSpec.Delimited || column.equals(time)) {
                sample.addValues(column, unusual.of(column));
            } else if (TypeGuess.numericType(column, unusual.of(column), doubts).equals("string")) {
                longIds.add(column);
            }
        }
        if (!unusual.isComplete()) {
            doubts.ask(String.format(Locale.ROOT, "There was time to check only %,d rows. A later id such as 007 would "
                    + "lose its zeros in a column of numbers. Give such columns a type, and accept the other guesses",
                    unusual.rowsRead()), "trustSample", List.of());
        }
    }

    /** Text stays text, whatever follows. */
    private boolean mayBeNumber(String column) {
        Predicate<Object> isNumber = format instanceof InputFormatSpec.Delimited
                ? value -> TypeGuess.isNumberOrNull(value.toString().strip(), hints)
                : value -> value instanceof Number;
        return !hints.types().containsKey(column) && sample.values(column).stream().allMatch(isNumber);
    }

    /** @param existing the columns of the table that the rows will join, whose types they should keep */
    ObjectNode schema(List<Field> existing) {
        checkNames();
        Optional<DataSchema.Timestamp> time = new TimeGuess(sample, hints, doubts).choose();
        checkHeader(time.orElse(null));

        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("dataSource", hints.table());
        ObjectNode timestamp = schema.putObject("timestampSpec");
        time.ifPresentOrElse(
                found -> timestamp.put("column", found.column()).put("format", found.format()),
                () -> timestamp.put("column", RawSample.NO_TIME_COLUMN).put("missingValue", "1970-01-01"));
        List<String> columns = new ArrayList<>(sample.names());
        time.ifPresent(found -> columns.remove(found.column()));
        if (columns.remove(Field.TIME.name())) {
            doubts.ask("Column [__time] would be lost, as the table's time takes its name", "timeColumn",
                    List.of(Field.TIME.name()));
        }
        addDimensions(schema, columns, existing);
        schema.putObject("granularitySpec")
                .put("segmentGranularity", time.map(this::granularity).orElse("day"))
                .put("rollup", false);
        return schema;
    }

    private void checkNames() {
        sample.requireValues();
        Stream.concat(Stream.ofNullable(hints.timeColumn()), hints.types().keySet().stream()).forEach(this::checkName);
    }

    private void checkName(String name) {
        if (!sample.names().contains(name)) {
            throw RowanException.invalid("The input has no column [%s]. The nearest is [%s]",
                    name, Problems.shown(Spelling.nearest(name, sample.names())));
        }
    }

    private void checkHeader(DataSchema.@Nullable Timestamp time) {
        if (!(format instanceof InputFormatSpec.Delimited text) || !text.columns().isEmpty()
                || hints.skipRows() != null) {
            return;
        }
        boolean isData = time == null
                ? sample.names().stream().anyMatch(name -> InputValues.parseNumber(name) != null)
                : new TimestampFormat(time).parse(time.column(), false) != TimestampFormat.UNREADABLE;
        if (isData) {
            doubts.ask("The header seems to be a row of values. If the file has none, name its columns", "columns",
                    List.of(IntStream.rangeClosed(1, sample.names().size())
                            .mapToObj(number -> "column_" + number)
                            .collect(Collectors.joining(","))));
            doubts.ask("Or confirm the header", "skipRows", List.of(String.valueOf(text.skipHeaderRows())));
        }
    }

    private void addDimensions(ObjectNode schema, List<String> columns, List<Field> existing) {
        // Fields and files beyond the sample may bring more columns.
        ArrayNode dimensions =
                schema.putObject("dimensionsSpec").put("useSchemaDiscovery", true).putArray("dimensions");
        if (!(format instanceof InputFormatSpec.Delimited)) {
            columns.forEach(column -> dimensions.addObject()
                    .put("type", hints.types().getOrDefault(column, longIds.contains(column) ? "string" : "auto"))
                    .put("name", column));
            return;
        }
        Map<String, String> settled = new HashMap<>();
        existing.stream()
                .filter(field -> field.type().isNumeric() || field.type().equals(DataType.STRING))
                .forEach(field -> settled.put(field.name(), field.type().toString().toLowerCase(Locale.ROOT)));
        settled.putAll(hints.types());
        TypeGuess types = new TypeGuess(sample, columns, hints, doubts);
        for (String column : columns) {
            TypeGuess.Choice choice = types.choose(column, settled.get(column));
            dimensions.addObject().put("type", choice.type()).put("name", column);
            if (choice.expression() != null) {
                schema.withArray("/transformSpec/transforms").addObject()
                        .put("type", "expression").put("name", column).put("expression", choice.expression());
            }
        }
    }

    private String granularity(DataSchema.Timestamp time) {
        TimestampFormat reader = new TimestampFormat(time);
        LongSummaryStatistics times = sample.values(time.column()).stream()
                .mapToLong(value -> reader.parse(value.toString(), value instanceof Number))
                .filter(TimestampFormat::isValid)
                .summaryStatistics();
        if (times.getCount() > 0 && times.getMax() - times.getMin() > Duration.ofDays(3 * 365).toMillis()) {
            return "year";
        }
        return bytes < DAILY_BYTES ? "month" : "day";
    }
}
