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
        String type = source.choice("type", null, "inline", "local", "delta", "druid");
        if (type.equals("druid")) {
            return druid(source);
        }
        if (type.equals("delta")) {
            return DeltaSourceParser.parse(source);
        }
        if (type.equals("inline")) {
            return new InputSourceSpec.Inline(source.allow("type data").name("data"));
        }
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
