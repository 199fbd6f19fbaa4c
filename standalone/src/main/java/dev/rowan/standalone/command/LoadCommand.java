package dev.rowan.standalone.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.standalone.RowanClient;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code rowan load}: uploads a file, has the sampler propose a spec for it, and runs that. */
@Command(name = "load", sortOptions = false, description = "Loads a file into the Rowan at ROWAN_PORT.")
public final class LoadCommand implements Callable<Integer> {
    /** The exit status when the file is ambiguous, as when an option is missing. */
    private static final int UNSETTLED = 2;
    private static final int SHOWN_ROWS = 1000;

    private final Supplier<RowanClient> clients;
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "CSV, TSV, JSON, Parquet or Avro. Text may be compressed.")
    private Path file = Path.of("");

    @Option(names = "--table", paramLabel = "NAME", description = "Default: the file's name.")
    private @Nullable String table;

    @Option(names = "--append", description = "Add the rows to a table that exists.")
    private boolean append;

    @Option(names = "--replace", description = "Replace all the rows of a table that exists.")
    private boolean replace;

    @Mixin
    private FileOptions options = new FileOptions();

    @Option(names = "--max-bad-rows", paramLabel = "N", description = "Skip up to N unreadable rows. Default: 0.")
    private long maxBadRows;

    @Option(names = "--print-spec", description = "Print the task's spec instead of running it.")
    private boolean printSpec;

    public LoadCommand(Supplier<RowanClient> clients, Terminal terminal) {
        this.clients = clients;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (append && replace) {
            throw RowanException.invalid("Give --append or --replace, not both");
        }
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw RowanException.invalid("[%s] is not a file that can be read", file);
        }
        String name = Objects.requireNonNullElseGet(table, this::tableFromFileName);
        ObjectNode hints = options.hints(name);
        RowanClient rowan = clients.get();
        if (!append && !replace && !printSpec && rowan.hasTable(name)) {
            throw RowanException.invalid("The table [%s] exists. Give --append to add to it, --replace to replace all "
                    + "its rows, or --table with another name", name);
        }
        JsonNode source = upload(rowan);
        try {
            return load(rowan, source, hints);
        } catch (RowanException e) {
            throw new RowanException(e.category(), FileOptions.inOptions(e.getMessage()));
        } finally {
            terminal.status("");
            if (!printSpec) {
                discard(rowan, source);
            }
        }
    }

    private String fileName() {
        return String.valueOf(file.getFileName());
    }

    private String tableFromFileName() {
        String stem = fileName().replaceFirst("(?i)(?<=.)(\\.[a-z]+)?(\\.(gz|gzip|bz2|zst|zstd|xz|zip))?$", "");
        return stem.replaceAll("[^\\p{L}\\p{N}]+", "_");
    }

    private JsonNode upload(RowanClient rowan) throws IOException {
        long size = Files.size(file);
        String path = InputSourceSpec.Upload.PATH + "?name=" + URLEncoder.encode(fileName(), UTF_8);
        try (InputStream content = new ReportingStream(Files.newInputStream(file), size)) {
            HttpRequest.BodyPublisher body = size == 0
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.fromPublisher(
                            HttpRequest.BodyPublishers.ofInputStream(() -> content), size);
            return JsonMapper.shared().readTree(rowan.stream(path, "application/octet-stream", body));
        } finally {
            terminal.status("");
        }
    }

    private void discard(RowanClient rowan, JsonNode source) {
        try {
            rowan.delete(InputSourceSpec.Upload.PATH + "/" + source.path("id").asString());
        } catch (RowanException | UncheckedIOException _) {
            terminal.err().println("The uploaded copy could not be deleted, and is left to expire");
        }
    }

    private int load(RowanClient rowan, JsonNode source, ObjectNode hints) {
        ObjectNode request = JsonNodeFactory.instance.objectNode();
        // Even into a new table the rows are appended, in case another load makes it first.
        request.withObject("/spec/ioConfig").put(replace ? "dropExisting" : "appendToExisting", true)
                .set("inputSource", source);
        request.withObject("/spec/tuningConfig").put("maxParseExceptions", maxBadRows);
        request.putObject("samplerConfig").put("numRows", SHOWN_ROWS).put("timeoutMs", 0).set("propose", hints);
        JsonNode sample = rowan.post(SamplerSpec.PATH, request.toString());
        JsonNode proposal = sample.path("proposal");
        report(proposal.path("notes"), "Note: ");
        if (!proposal.path("questions").isEmpty()) {
            report(proposal.path("questions"), "");
            terminal.err().println("rowan: Nothing was loaded. Run the command again with your choice");
            return UNSETTLED;
        }
        JsonNode spec = proposal.path("spec");
        if (printSpec) {
            spec.toPrettyString().lines().forEach(line -> terminal.say("%s", line));
        } else {
            describe(spec.path("spec"), sample.path("logicalSegmentSchema"));
            run(rowan, spec, hints.path("table").asString());
        }
        return 0;
    }

    private void report(JsonNode doubts, String label) {
        for (JsonNode doubt : doubts) {
            terminal.err().println(Terminal.safe(label + doubt.path("message").asString()));
            terminal.err().println(Terminal.safe("    " + FileOptions.settling(doubt)));
        }
    }

    private void describe(JsonNode spec, JsonNode columns) {
        JsonNode format = spec.path("ioConfig").path("inputFormat");
        JsonNode time = spec.path("dataSchema").path("timestampSpec");
        String separator = format.path("delimiter").asString("\t");
        terminal.say("Format   %s", separator.equals("\t") ? format.path("type").asString() : "parted by " + separator);
        terminal.say("Time     %s", time.has("format")
                ? time.path("column").asString() + " (" + time.path("format").asString() + ")"
                : "none");
        terminal.say("Columns  %s", columns.valueStream().skip(1)
                .map(column -> column.path("name").asString() + " " + column.path("type").asString())
                .collect(Collectors.joining(", ")));
    }

    private void run(RowanClient rowan, JsonNode spec, String name) {
        String task = rowan.submit(spec.toString());
        terminal.say("Task     %s", task);
        rowan.await(task, () -> {
            if (terminal.interactive()) {
                JsonNode report = rowan.report(task);
                JsonNode rows = report.path("rowStats").path("buildSegments");
                terminal.progress("Loading", rows.path("processedBytes").asLong(), report.path("totalBytes").asLong(),
                        String.format(Locale.ROOT, "%,d rows", rows.path("processed").asLong()));
            }
        });
        terminal.status("");
        JsonNode report = rowan.report(task);
        for (JsonNode event : report.path("unparseableEvents").path("buildSegments")) {
            terminal.say("Rejected %s: %s", event.path("input").asString(),
                    FileOptions.inOptions(event.path("details").path(0).asString()));
        }
        JsonNode rows = report.path("rowStats").path("buildSegments");
        long stored = rows.path("processed").asLong();
        long filtered = rows.path("thrownAway").asLong();
        long rejected = rows.path("unparseable").asLong();
        terminal.say("Rows     %,d read = %,d stored in %s + %,d filtered + %,d rejected",
                stored + filtered + rejected, stored, name, filtered, rejected);
    }

    private final class ReportingStream extends FilterInputStream {
        private final long size;
        private long done;

        ReportingStream(InputStream content, long size) {
            super(content);
            this.size = size;
        }

        @Override
        public int read(byte[] bytes, int from, int length) throws IOException {
            int count = in.read(bytes, from, length);
            long shown = done >> 22;
            done += Math.max(count, 0);
            if (done >> 22 > shown) {
                terminal.progress("Uploading", done, size, (done >> 20) + " MiB");
            }
            return count;
        }
    }
}
