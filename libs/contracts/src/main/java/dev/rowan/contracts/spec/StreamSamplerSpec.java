package dev.rowan.contracts.spec;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request to the sampler for a Kafka supervisor, which may lack its input format and its data schema.
 *
 * @param supervisor a copy, without the sampler's own settings
 */
public record StreamSamplerSpec(ObjectNode supervisor, KafkaSource source, SamplerSpec.Config config) {
    public static boolean isOne(JsonNode request) {
        return request.path("type").asString("").equalsIgnoreCase(SupervisorSpec.KAFKA);
    }

    public static StreamSamplerSpec parse(JsonNode json) {
        SpecObject request = new SpecObject(json, "");
        return new StreamSamplerSpec(
                ((ObjectNode) json.deepCopy()).without("samplerConfig"),
                KafkaSource.parse(request.object("spec").object("ioConfig")),
                SamplerSpec.Config.parse(request));
    }

    /** The supervisor's input format, as it stands now. */
    public StreamFormat format() {
        return StreamFormatParser.parse(
                new SpecObject(supervisor, "").object("spec").object("ioConfig").object("inputFormat"));
    }
}
