package dev.rowan.connectors.format;

import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.text.Reading;
import dev.rowan.contracts.spec.Dimension;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Reads what a spec's source and format name below a folder. In their JSON, a single quote stands for a double one. */
public final class Specs {
    private Specs() {}

    public static IndexSpec parse(String source, String format) {
        return IndexSpec.parse(JsonMapper.shared().readTree("""
                {'type': 'index', 'spec': {'dataSchema': {'dataSource': 't', 'timestampSpec': {'column': 'ts'}},
                  'ioConfig': {'inputSource': %s, 'inputFormat': %s}}}
                """.formatted(source, format).replace('\'', '"').replace('`', '\'')));
    }

    public static List<InputFile> list(Path root, IndexSpec spec) {
        return new InputSources(List.of(root)).list(spec.source());
    }

    /** Each column is a name, and perhaps a space and a type. The batches are small, so that there are many. */
    public static Reading read(Path root, String source, String format, String... columns) {
        IndexSpec spec = parse(source, format);
        return Reading.of(spec.format(), list(root, spec), 1 << 12, Stream.of(columns)
                .map(column -> column.split(" "))
                .map(parts -> ColumnRequest.of(parts[0], parts.length == 1 ? null : DataType.parse(parts[1])))
                .toArray(ColumnRequest[]::new));
    }

    public static Reading readAll(Path root, String format, String... columns) {
        return read(root, "{'type': 'local', 'baseDir': '.', 'filter': '*'}", format, columns);
    }

    /** The name and type of each column that is discovered. */
    public static Set<String> discover(Path root, String format) {
        IndexSpec spec = parse("{'type': 'local', 'baseDir': '.', 'filter': '*'}", format);
        ReadSchema schema = new ReadSchema(new TimestampFormat(spec.schema().timestamp()), List.of(),
                field -> field.equals("ts") ? null : ColumnRequest.of(new Dimension(field, null)));
        Set<String> found = ConcurrentHashMap.newKeySet();
        try (Engine engine = new Engine(Path.of("unused")); Execution execution = engine.start()) {
            RecordSources.of(list(root, spec), spec.format(), schema).read(execution, () -> records ->
                    records.columns().forEach((request, column) -> found.add(request.field() + " " + column.type())));
        }
        return found;
    }
}
