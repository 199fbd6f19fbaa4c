package dev.rowan.connectors.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.StreamFormat;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Fetches schemas from a registry with Confluent's API. It follows no redirect. */
final class SchemaRegistry {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_REPLY_BYTES = 8 << 20;
    private static final int MAX_REFERENCES = 100;
    /** The registry's own word that it has no such schema. Any other 404 means that the URL is wrong. */
    private static final int SCHEMA_NOT_FOUND = 40403;

    private final StreamFormat.Registry registry;

    SchemaRegistry(StreamFormat.Registry registry, AllowedHosts hosts) {
        this.registry = registry;
        registry.urls().forEach(hosts::check);
    }

    Optional<Schema> find(int id) {
        return get("schemas/ids/" + id).map(entry -> parse(entry, new Schema.Parser(), new HashSet<>()));
    }

    /** The parser remembers the named types of the schemas that this one refers to. */
    private Schema parse(JsonNode entry, Schema.Parser parser, Set<String> fetched) {
        if (!entry.path("schemaType").asString("AVRO").equals("AVRO")) {
            throw RowanException.invalid("its type is %s", entry.get("schemaType"));
        }
        for (JsonNode reference : entry.path("references")) {
            String path = "subjects/"
                    + URLEncoder.encode(reference.path("subject").asString(), UTF_8).replace("+", "%20")
                    + "/versions/" + reference.path("version").asInt();
            if (fetched.size() > MAX_REFERENCES) {
                throw RowanException.invalid("it refers to more than %d others", MAX_REFERENCES);
            }
            if (fetched.add(path)) {
                parse(get(path).orElseThrow(() -> RowanException.invalid("[%s] is missing", path)), parser, fetched);
            }
        }
        return parser.parse(entry.path("schema").asString());
    }

    private Optional<JsonNode> get(String path) {
        List<String> failures = new ArrayList<>();
        for (URI url : registry.urls()) {
            try {
                return get(url.resolve(path));
            } catch (IOException | JacksonException e) {
                failures.add("[" + url + "]: " + (e instanceof IOException ? e.getMessage() : "its reply is not JSON"));
            }
        }
        throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE,
                "Cannot get " + path + " from the schema registry " + String.join(", nor from ", failures));
    }

    private Optional<JsonNode> get(URI address) throws IOException {
        HttpURLConnection reply = (HttpURLConnection) address.toURL().openConnection();
        reply.setInstanceFollowRedirects(false);
        reply.setConnectTimeout(TIMEOUT_MILLIS);
        reply.setReadTimeout(TIMEOUT_MILLIS);
        reply.setRequestProperty("Accept", "application/vnd.schemaregistry.v1+json, application/json");
        registry.headers().forEach(reply::setRequestProperty);
        int status = reply.getResponseCode();
        try (InputStream body = status == HttpURLConnection.HTTP_OK ? reply.getInputStream() : reply.getErrorStream()) {
            if (body != null && (status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_NOT_FOUND)) {
                JsonNode json = JsonMapper.shared().readTree(body.readNBytes(MAX_REPLY_BYTES));
                if (json.path("schema").isString()) {
                    return Optional.of(json);
                }
                if (json.path("error_code").asInt(0) == SCHEMA_NOT_FOUND) {
                    return Optional.empty();
                }
            }
            throw new IOException("it answers with status " + status + " and no schema");
        }
    }
}
