package dev.rowan.system.deploy;

import dev.rowan.system.testing.Programs;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Runs Helm, and reads what it renders. */
final class Helm {
    static final String PROGRAM = Programs.find("kubernetes", "helm");

    private Helm() {}

    static Programs.Outcome run(String... arguments) {
        return Programs.run(Stream.concat(Stream.of(PROGRAM), Stream.of(arguments)).toList());
    }

    static List<JsonNode> objects(String manifests) {
        return YAMLMapper.shared().readerFor(JsonNode.class).<JsonNode>readValues(manifests).readAll().stream()
                .filter(JsonNode::isObject)
                .toList();
    }

    static JsonNode find(List<JsonNode> objects, String kinds, String name) {
        return objects.stream()
                .filter(object -> object.path("kind").asString().matches(kinds))
                .filter(object -> object.at("/metadata/name").asString().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no " + kinds + " named " + name));
    }
}
