package dev.rowan.ingestion.supervisor;

import dev.rowan.contracts.spec.Secrets;
import dev.rowan.engine.error.RowanException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Lets a spec be fetched, edited and posted again, although it was shown without its secrets. */
final class MaskedSpecs {
    private static final List<String> ADDRESSES = List.of("bootstrap.servers", "url", "urls");

    private MaskedSpecs() {}

    /** A copy of the object that holds the dataSchema, which older specs have at the top. */
    static ObjectNode partsOf(JsonNode supervisor) {
        return (ObjectNode) (supervisor.path("spec").isObject() ? supervisor.get("spec") : supervisor).deepCopy();
    }

    /** @param stored gives the spec that is stored under an id */
    static JsonNode restore(JsonNode posted, Function<String, Optional<JsonNode>> stored) {
        if (!posted.isObject() || !posted.toString().contains(Secrets.MASK)) {
            return posted;
        }
        ObjectNode parts = partsOf(posted);
        JsonNode old = stored.apply(posted.path("id").asString(parts.at("/dataSchema/dataSource").asString("")))
                .map(spec -> spec.path("spec"))
                // A secret goes only to the hosts that it was given for.
                .filter(spec -> addresses(spec).equals(addresses(parts)))
                .orElseGet(JsonNodeFactory.instance::missingNode);
        JsonNode whole = restore(parts, old, Secrets.redact(old), "spec");
        return posted.path("spec").isObject() ? ((ObjectNode) posted.deepCopy()).set("spec", whole) : whole;
    }

    private static List<List<JsonNode>> addresses(JsonNode spec) {
        return ADDRESSES.stream().map(spec.path("ioConfig")::findValues).toList();
    }

    private static JsonNode restore(JsonNode posted, JsonNode old, JsonNode shown, String path) {
        if (posted instanceof ObjectNode object) {
            List.copyOf(object.propertyNames()).forEach(
                    key -> object.set(key, restore(object.get(key), old.path(key), shown.path(key), path + "." + key)));
        } else if (posted instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, restore(array.get(i), old.path(i), shown.path(i), path + "[" + i + "]"));
            }
        } else if (posted.equals(shown)) {
            return old;
        } else if (posted.isString() && posted.asString().equals(Secrets.MASK) && path.startsWith("spec.ioConfig")) {
            throw RowanException.invalid(
                    "[%s] is masked, and no secret is stored for these hosts. Give the real one", path);
        }
        return posted;
    }
}
