package dev.rowan.standalone.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException;
import dev.rowan.standalone.RowanClient;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.http.HttpRequest;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code rowan sql}. */
@Command(name = "sql", description = "Runs a statement on the Rowan at ROWAN_PORT, and prints its rows.")
public final class SqlCommand implements Callable<Integer> {
    private final Supplier<RowanClient> rowan;
    private final Terminal terminal;

    @Parameters(arity = "0..1", paramLabel = "SQL", description = "The statement. Default: standard input.")
    private @Nullable String statement;

    @Option(names = {"-f", "--format"}, paramLabel = "table|csv|json", description = "Default: table.")
    private RowPrinter printer = RowPrinter.TABLE;

    public SqlCommand(Supplier<RowanClient> rowan, Terminal terminal) {
        this.rowan = rowan;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (statement == null && terminal.interactive()) {
            terminal.err().println("Type a statement, and end it with Ctrl-D");
        }
        String sql = statement == null ? new String(System.in.readAllBytes(), UTF_8) : statement;
        try {
            print(rowan.get(), sql, printer, terminal.out());
        } finally {
            terminal.out().flush();
        }
        return terminal.out().checkError() ? 1 : 0;
    }

    public static void print(RowanClient rowan, String sql, RowPrinter printer, PrintStream out) throws IOException {
        ObjectNode request = JsonNodeFactory.instance.objectNode()
                .put("query", sql).put("resultFormat", "array").put("header", true);
        request.putObject("context").put("sqlStringifyArrays", false);
        try (InputStream reply = rowan.stream("/druid/v2/sql", "application/json",
                        HttpRequest.BodyPublishers.ofString(request.toString()));
                MappingIterator<JsonNode> rows = JsonMapper.shared().readerFor(JsonNode.class).readValues(reply)) {
            printer.print(rows.next().valueStream().map(JsonNode::asString).toList(), rows, out);
        } catch (JacksonException _) {
            throw new RowanException(RowanException.Category.RUNTIME_FAILURE,
                    "The query failed after some of its rows were sent, so the result is not whole");
        }
    }
}
