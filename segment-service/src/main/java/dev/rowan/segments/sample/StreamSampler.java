package dev.rowan.segments.sample;

import com.google.common.primitives.Bytes;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.stream.StreamDecoders;
import dev.rowan.connectors.text.TextRows;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.contracts.spec.StreamFormat;
import dev.rowan.contracts.spec.StreamSamplerSpec;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.service.kafka.KafkaClusters;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Shows what a supervisor would make of some of its records, and proposes the parts of it that are missing. */
final class StreamSampler {
    private static final int GUESSED_FROM = 1000;
    private static final String RECORD_TIME = "kafka.timestamp";

    private final KafkaClusters clusters;
    private final Function<String, Optional<Map<String, String>>> lookups;

    StreamSampler(KafkaClusters clusters, Function<String, Optional<Map<String, String>>> lookups) {
        this.clusters = clusters;
        this.lookups = lookups;
    }

    SampleReply sample(StreamSamplerSpec request, Duration patience, Execution execution) {
        ObjectNode parts = request.supervisor().withObjectProperty("spec");
        boolean isWhole = parts.hasNonNull("dataSchema") && parts.path("ioConfig").hasNonNull("inputFormat");
        int rows = request.config().rows();
        TopicSample topic = TopicSample.fetch(
                clusters.of(request.source()), request.source(), isWhole ? rows : Math.max(rows, GUESSED_FROM),
                patience, execution);
        SampleReply.Proposal proposal = isWhole ? null : complete(request, parts, topic, execution);
        // The rows that a rollupSql would read are shown, and not the states that it would store.
        parts.withObjectProperty("dataSchema").remove("rollupSql");
        SupervisorSpec spec = SupervisorSpec.parse(request.supervisor());
        return SampleReply.preview(spec.schema(), reader(topic, spec.format()), rows, lookups, proposal, execution);
    }

    private Function<ReadSchema, RecordSource> reader(TopicSample topic, StreamFormat format) {
        return schema -> topic.readWith(StreamDecoders.of(format, schema, clusters.hosts()));
    }

    private SampleReply.Proposal complete(
            StreamSamplerSpec request, ObjectNode parts, TopicSample topic, Execution execution) {
        if (topic.records().isEmpty()) {
            throw RowanException.invalid("[%s] has no records to propose a spec from", request.source().name());
        }
        SamplerSpec.Hints hints = request.config().hints();
        ObjectNode io = parts.withObjectProperty("ioConfig");
        Doubts doubts = new Doubts();
        if (!io.hasNonNull("inputFormat")) {
            io.set("inputFormat", guessFormat(topic.text(), hints, doubts));
        }
        if (!parts.hasNonNull("dataSchema")) {
            StreamFormat format = request.format();
            InputFormatSpec values = switch (format.value()) {
                case StreamFormat.Text(InputFormatSpec text) -> text;
                case StreamFormat.Avro avro -> avro.format();
            };
            RawSample sample = new RawSample(reader(topic, format), GUESSED_FROM, execution);
            ObjectNode schema = new SchemaGuess(sample, values, hints, doubts).schema(List.of());
            if (schema.at("/timestampSpec/column").asString().equals(RawSample.NO_TIME_COLUMN)
                    && format.envelope() == null) {
                useRecordTime(schema, io);
            }
            parts.set("dataSchema", schema);
        }
        return new SampleReply.Proposal(Secrets.redact(request.supervisor()), doubts.questions, doubts.notes);
    }

    /** Events without a time of their own have that of their Kafka record. */
    private static void useRecordTime(ObjectNode schema, ObjectNode io) {
        schema.putObject("timestampSpec").put("column", RECORD_TIME).put("format", "millis");
        schema.withArray("/dimensionsSpec/dimensionExclusions").add("kafka.topic");
        JsonNode values = io.get("inputFormat");
        io.putObject("inputFormat").put("type", "kafka").set("valueFormat", values);
    }

    private static ObjectNode guessFormat(byte[] text, SamplerSpec.Hints hints, Doubts doubts) {
        if (Bytes.contains(text, (byte) 0)) {
            throw RowanException.invalid("The records are not text. For Avro, give an inputFormat of type avro_stream");
        }
        ObjectNode format = new FormatGuess(hints, doubts).of(List.of(InputFile.of("the topic", text)));
        format.remove("skipHeaderRows");
        if (format.remove("findColumnsFromHeader") != null) {
            InputFormatSpec.Delimited split = new InputFormatSpec.Delimited(
                    format.path("delimiter").asString(","), "", format.path("quoted").asBoolean(true),
                    List.of(), 0, false);
            int width = TextRows.split(text, split, GUESSED_FROM).stream()
                    .mapToInt(row -> row.fields().size()).max().orElse(1);
            List<String> names = IntStream.rangeClosed(1, width).mapToObj(number -> "column_" + number).toList();
            names.forEach(format.putArray("columns")::add);
            doubts.note("Records have no header, so the columns are numbered", "columns",
                    List.of(String.join(",", names)));
        }
        return format;
    }
}
