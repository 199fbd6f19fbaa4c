package dev.rowan.contracts.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

final class StreamFormatParser {
    private static final String USER_INFO = "basic.auth.user.info";
    private static final String TOKEN = "bearer.auth.token";
    private static final Pattern HEADER_NAME = Pattern.compile("(?i)(?!host$|connection$|content-length$|expect$"
            + "|upgrade$)[a-z0-9_-]+");

    private StreamFormatParser() {}

    static StreamFormat parse(SpecObject format) {
        if (!format.choice("type", null, "json", "csv", "tsv", "avro_stream", "kafka").equals("kafka")) {
            return new StreamFormat(payload(format), null);
        }
        format.allow("""
                type valueFormat keyFormat headerFormat headerColumnPrefix keyColumnName timestampColumnName
                topicColumnName
                """);
        return new StreamFormat(payload(format.object("valueFormat")), new StreamFormat.Envelope(
                format.has("keyFormat") ? payload(format.object("keyFormat")) : null,
                format.has("headerFormat") ? charset(format.object("headerFormat")) : null,
                format.text("headerColumnPrefix", "kafka.header."),
                format.text("keyColumnName", "kafka.key"),
                format.text("timestampColumnName", "kafka.timestamp"),
                format.text("topicColumnName", "kafka.topic")));
    }

    /** Pushed events are text, and JSON unless the spec says otherwise. */
    static StreamFormat parsePushed(SpecObject io) {
        if (!io.has("inputFormat")) {
            return new StreamFormat(new StreamFormat.Text(new InputFormatSpec.Json()), null);
        }
        StreamFormat format = parse(io.object("inputFormat"));
        if (!(format.value() instanceof StreamFormat.Text) || format.payloads().size() > 1) {
            throw io.invalid("inputFormat", "must be json, csv or tsv for pushed events, and they have no key");
        }
        return format;
    }

    private static StreamFormat.Payload payload(SpecObject format) {
        String type = format.choice("type", null, "json", "csv", "tsv", "avro_stream");
        return switch (type) {
            case "json" -> new StreamFormat.Text(InputFormatParser.json(format));
            case "avro_stream" -> new StreamFormat.Avro(
                    new InputFormatSpec.Avro(
                            FlattenSpec.parse(
                                    format.allow(
                                            "type flattenSpec avroBytesDecoder binaryAsString extractUnionsByType")),
                            format.flag("binaryAsString", false),
                            format.flag("extractUnionsByType", false),
                            null),
                    schemas(format.object("avroBytesDecoder")));
            default -> delimited(format, type.equals("csv"));
        };
    }

    private static StreamFormat.Payload delimited(SpecObject format, boolean csv) {
        String advice = "A stream's records have no header: list the columns.";
        format.refuse("findColumnsFromHeader", advice).refuse("hasHeaderRow", advice);
        if (format.number("skipHeaderRows", 0, 0) > 0) {
            throw format.invalid("skipHeaderRows", "is not supported. " + advice);
        }
        return new StreamFormat.Text(InputFormatParser.delimited(format, csv));
    }

    private static Charset charset(SpecObject headers) {
        headers.allow("type encoding").choice("type", "string", "string");
        return Charset.forName(headers.choice(
                "encoding", "UTF-8", "UTF-8", "ISO-8859-1", "US-ASCII", "UTF-16", "UTF-16BE", "UTF-16LE"));
    }

    private static StreamFormat.Schemas schemas(SpecObject decoder) {
        return switch (decoder.choice("type", null, "schema_inline", "multiple_schemas_inline", "schema_registry")) {
            case "schema_inline" -> new StreamFormat.Inline(schema(decoder.allow("type schema"), "schema"));
            case "schema_registry" -> registry(decoder.allow("type url urls capacity config headers"));
            default -> numbered(decoder.allow("type schemas").object("schemas"));
        };
    }

    private static StreamFormat.Schemas numbered(SpecObject given) {
        Map<Integer, String> schemas = new HashMap<>();
        for (String number : given.json().propertyNames()) {
            if (!number.matches("\\d{1,9}")) {
                throw given.invalid(number, "must be named by a whole number");
            }
            schemas.put(Integer.valueOf(number), schema(given, number));
        }
        return new StreamFormat.Numbered(Map.copyOf(schemas));
    }

    private static String schema(SpecObject owner, String key) {
        SpecObject schema = owner.object(key);
        schema.choice("type", null, "record");
        return schema.json().toString();
    }

    private static StreamFormat.Schemas registry(SpecObject decoder) {
        String key = decoder.texts("urls").isEmpty() ? "url" : "urls";
        List<String> urls = key.equals("url") ? List.of(decoder.name(key)) : decoder.texts(key);
        SpecObject config = decoder.objectOrEmpty("config")
                .allow(USER_INFO + " " + TOKEN + " basic.auth.credentials.source bearer.auth.credentials.source");
        config.choice("basic.auth.credentials.source", "USER_INFO", "USER_INFO");
        config.choice("bearer.auth.credentials.source", "STATIC_TOKEN", "STATIC_TOKEN");
        Map<String, String> headers = new HashMap<>();
        SpecObject given = decoder.objectOrEmpty("headers");
        for (String name : given.json().propertyNames()) {
            if (!HEADER_NAME.matcher(name).matches()) {
                throw given.invalid(name, "is not a header that can be set");
            }
            headers.put(name, headerValue(given, name));
        }
        if (config.has(USER_INFO)) {
            headers.put("Authorization",
                    "Basic " + Base64.getEncoder().encodeToString(config.text(USER_INFO).getBytes(UTF_8)));
        } else if (config.has(TOKEN)) {
            headers.put("Authorization", "Bearer " + headerValue(config, TOKEN));
        }
        return new StreamFormat.Registry(
                urls.stream().map(url -> address(decoder, key, url)).toList(), Map.copyOf(headers));
    }

    private static String headerValue(SpecObject owner, String key) {
        if (!owner.text(key).matches("[ -~]*")) {
            throw owner.invalid(key, "must be printable ASCII");
        }
        return owner.text(key);
    }

    private static URI address(SpecObject decoder, String key, String url) {
        String complaint = "must be an http or https URL without a query or a password. Give credentials in config";
        try {
            URI address = new URI(url.endsWith("/") ? url : url + "/");
            if (!url.matches("https?://[^@?#]+") || address.getHost() == null) {
                throw decoder.invalid(key, complaint);
            }
            return address;
        } catch (URISyntaxException _) {
            throw decoder.invalid(key, complaint);
        }
    }
}
