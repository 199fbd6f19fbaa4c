package dev.rowan.segments.sample;

import dev.rowan.connectors.format.RecordSources;
import dev.rowan.connectors.remote.Cancellation;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.Field;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Shows what a spec makes of the first records of its input, and proposes the parts of the spec that are missing. */
final class Sampler {
    private final InputSources sources;
    private final Function<String, Optional<Map<String, String>>> lookups;
    private final Function<String, List<Field>> tables;

    /** @param tables gives a table's columns, or none if there is no such table */
    Sampler(
            InputSources sources,
            Function<String, Optional<Map<String, String>>> lookups,
            Function<String, List<Field>> tables) {
        this.sources = sources;
        this.lookups = lookups;
        this.tables = tables;
    }

    /** @param patience for how long guesses may be checked against the rest of the input */
    SampleReply sample(SamplerSpec request, Duration patience, Execution execution) {
        long deadline = System.nanoTime() + patience.toNanos();
        List<InputFile> files = Cancellation.during(execution, () -> sources.list(request.source()));
        SampleReply.Proposal proposal = complete(request, files, deadline, execution);
        // The rows that a rollupSql would read are shown, and not the states that it would store.
        ObjectNode task = request.task().deepCopy();
        task.withObjectProperty("spec").withObjectProperty("dataSchema").remove("rollupSql");
        IndexSpec spec = IndexSpec.parse(task);
        return SampleReply.preview(spec.schema(), schema -> RecordSources.of(files, spec.format(), schema),
                request.rows(), lookups, proposal, execution);
    }

    /** Fills in the request's task. Null if nothing was missing. */
    private SampleReply.@Nullable Proposal complete(
            SamplerSpec request, List<InputFile> files, long deadline, Execution execution) {
        ObjectNode task = request.task();
        ObjectNode spec = task.withObjectProperty("spec");
        ObjectNode io = spec.withObjectProperty("ioConfig");
        boolean hasFormat = io.hasNonNull("inputFormat") || request.source() instanceof InputSourceSpec.Delta;
        task.putIfAbsent("type", JsonNodeFactory.instance.stringNode("index_parallel"));
        if (hasFormat && spec.hasNonNull("dataSchema")) {
            return null;
        }
        Doubts doubts = new Doubts();
        if (!hasFormat) {
            io.set("inputFormat", new FormatGuess(request.hints(), doubts).of(files));
        }
        if (!spec.hasNonNull("dataSchema")) {
            List<Field> existing =
                    io.path("appendToExisting").asBoolean(false) ? tables.apply(request.hints().table()) : List.of();
            SchemaGuess guess = new SchemaGuess(files, request.format(), request.hints(), doubts, execution);
            guess.lookBeyondSample(deadline, execution);
            spec.set("dataSchema", guess.schema(existing));
            if (io.path("dropExisting").asBoolean(false)) {
                spec.withArray("/dataSchema/granularitySpec/intervals").add(Intervals.format(Interval.ETERNITY));
            }
        }
        return new SampleReply.Proposal(Secrets.redact(task), doubts.questions, doubts.notes);
    }
}
