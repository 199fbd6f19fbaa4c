package dev.rowan.contracts.spec;

import dev.rowan.engine.time.Intervals;
import java.util.List;

final class InputSourceParser {
    private InputSourceParser() {}

    /** Druid too has stopped reading [dimensions] and [metrics] here. */
    private static InputSourceSpec druid(SpecObject source) {
        DataSchema.checkFilter(source.allow("type dataSource interval filter dimensions metrics"), "filter", 0);
        return new InputSourceSpec.Druid(
                source.name("dataSource"), source.parse("interval", Intervals::parse), source.node("filter"));
    }

    static InputSourceSpec parse(SpecObject source) {
        String type = source.choice(
                "type", null, "inline", "local", "upload", "s3", "http", "hdfs", "combining", "delta", "druid");
        return switch (type) {
            case "druid" -> druid(source);
            case "delta" -> DeltaSourceParser.parse(source);
            case "inline" -> new InputSourceSpec.Inline(source.allow("type data").name("data"));
            case "upload" ->
                    new InputSourceSpec.Upload(source.allow("type id name").text("id"), source.text("name", "upload"));
            case "s3" -> RemoteSourceParser.s3(source);
            case "http" -> RemoteSourceParser.http(source);
            case "hdfs" -> RemoteSourceParser.hdfs(source);
            case "combining" -> combining(source);
            default -> local(source);
        };
    }

    private static InputSourceSpec combining(SpecObject source) {
        List<SpecObject> delegates = source.allow("type delegates").objects("delegates");
        if (delegates.isEmpty()) {
            throw source.invalid("delegates", "must list at least one input source");
        }
        // A table brings its own format and columns.
        delegates.forEach(
                part -> part.choice("type", null, "inline", "local", "upload", "s3", "http", "hdfs", "combining"));
        return new InputSourceSpec.Combining(delegates.stream().map(InputSourceParser::parse).toList());
    }

    private static InputSourceSpec local(SpecObject source) {
        source.allow("type baseDir filter files systemFields").refuse("systemFields", "Remove it.");
        List<String> files = source.texts("files");
        if (source.has("baseDir")) {
            return new InputSourceSpec.Local(source.name("baseDir"), source.name("filter"), files);
        }
        if (files.isEmpty()) {
            throw source.invalid("files", "or baseDir is required");
        }
        return new InputSourceSpec.Local(null, "*", files);
    }
}
