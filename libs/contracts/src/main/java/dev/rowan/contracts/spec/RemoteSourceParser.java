package dev.rowan.contracts.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the input sources that lie on other machines. No complaint repeats a value that may be secret. */
final class RemoteSourceParser {
    private RemoteSourceParser() {}

    static InputSourceSpec.S3 s3(SpecObject source) {
        source.allow("""
                type uris prefixes objects objectGlob properties endpointConfig clientConfig proxyConfig systemFields
                """).refuse("systemFields", "Remove it.");
        List<S3Location> objects = new ArrayList<>(s3Uris(source, "uris"));
        for (SpecObject object : source.objects("objects")) {
            String path = object.allow("bucket path").name("path").replaceFirst("^/", "");
            objects.add(object.parse("bucket", bucket -> new S3Location("s3", bucket, path)));
        }
        List<S3Location> prefixes = s3Uris(source, "prefixes");
        if (objects.isEmpty() && prefixes.isEmpty()) {
            throw source.invalid("uris", "or prefixes or objects is required");
        }
        Glob glob = source.has("objectGlob") ? source.parse("objectGlob", Glob::parse) : null;
        return new InputSourceSpec.S3(objects, prefixes, glob, s3Access(source));
    }

    static S3Access s3Access(SpecObject source) {
        source.objectOrEmpty("proxyConfig").allow("host port username password")
                .refuse("host", "The operator can set a proxy with the JVM's options.");
        SpecObject client = source.objectOrEmpty("clientConfig").allow("""
                protocol disableChunkedEncoding enablePathStyleAccess forceGlobalBucketAccessEnabled
                crossRegionAccessEnabled connectionTimeout socketTimeout maxConnections""");
        SpecObject endpoint = source.objectOrEmpty("endpointConfig").allow("url signingRegion");
        String url = endpoint.text("url", "");
        String protocol = client.choice("protocol", "https", "http", "https");
        URI address =
                url.isEmpty() ? null : webUri(endpoint, "url", url.contains("://") ? url : protocol + "://" + url);
        String region = endpoint.text("signingRegion", "");
        // A region becomes part of a host's name.
        if (!region.matches("[A-Za-z0-9_-]{0,63}")) {
            throw endpoint.invalid("signingRegion", "must be a region's name, such as us-east-1");
        }
        return new S3Access(address, region.isEmpty() ? null : region, keys(source.objectOrEmpty("properties")));
    }

    private static S3Access.@Nullable Keys keys(SpecObject properties) {
        properties.allow("accessKeyId secretAccessKey sessionToken assumeRoleArn assumeRoleExternalId")
                .refuse("assumeRoleArn", "Give the role's accessKeyId, secretAccessKey and sessionToken instead.");
        if (!properties.has("accessKeyId") && !properties.has("secretAccessKey")) {
            return null;
        }
        String token = properties.has("sessionToken") ? secret(properties, "sessionToken") : null;
        return new S3Access.Keys(secret(properties, "accessKeyId"), secret(properties, "secretAccessKey"), token);
    }

    private static List<S3Location> s3Uris(SpecObject source, String key) {
        return source.texts(key).stream().map(text -> {
            URI uri = uri(source, key, text);
            if (uri.getRawAuthority() == null || uri.getRawQuery() != null || uri.getRawFragment() != null) {
                throw source.invalid(key, "must hold URIs such as s3://bucket/key, with ? as %3F and # as %23");
            }
            return S3Location.parse(uri.getScheme() + "://" + uri.getRawAuthority() + uri.getPath());
        }).toList();
    }

    static InputSourceSpec.Http http(SpecObject source) {
        source.allow("type uris httpAuthenticationUsername httpAuthenticationPassword requestHeaders systemFields")
                .refuse("systemFields", "Remove it.");
        List<URI> uris = source.texts("uris").stream().map(text -> webUri(source, "uris", text)).toList();
        if (uris.isEmpty()) {
            throw source.invalid("uris", "is required");
        }
        Map<String, String> headers = new LinkedHashMap<>();
        SpecObject given = source.objectOrEmpty("requestHeaders");
        for (String name : given.json().propertyNames()) {
            if (!name.matches("[A-Za-z0-9_-]+") || given.text(name).chars().anyMatch(Character::isISOControl)) {
                throw given.invalid(name, "is not a valid HTTP header");
            }
            headers.put(name, given.text(name));
        }
        if (source.has("httpAuthenticationUsername") || source.has("httpAuthenticationPassword")) {
            String password =
                    source.has("httpAuthenticationPassword") ? secret(source, "httpAuthenticationPassword") : "";
            byte[] pair = (source.text("httpAuthenticationUsername") + ":" + password).getBytes(UTF_8);
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
        }
        return new InputSourceSpec.Http(uris, headers);
    }

    static InputSourceSpec.Hdfs hdfs(SpecObject source) {
        source.allow("type paths systemFields").refuse("systemFields", "Remove it.");
        // A comma inside braces belongs to a glob.
        List<String> paths = source.json().path("paths").isArray()
                ? source.texts("paths")
                : List.of(source.text("paths").split(",(?![^{},]*+(?:,[^{},]*+){0,64}+})"));
        if (paths.isEmpty() || paths.stream().anyMatch(String::isBlank)) {
            throw source.invalid("paths", "must name at least one path, and no empty one");
        }
        return new InputSourceSpec.Hdfs(paths.stream().map(String::strip).toList());
    }

    /** Plain text, or Druid's default password provider. Its other providers read the server's environment. */
    private static String secret(SpecObject holder, String key) {
        if (!holder.json().path(key).isObject()) {
            return holder.name(key);
        }
        SpecObject provider = holder.object(key);
        if (!provider.text("type", "default").equals("default")) {
            throw provider.invalid("type", "must be [default]: a spec may not read the server's environment or name "
                    + "its classes. Give the value itself, which Rowan never shows");
        }
        return provider.allow("type password").name("password");
    }

    private static URI webUri(SpecObject holder, String key, String text) {
        URI uri = uri(holder, key, text);
        if (!String.valueOf(uri.getScheme()).matches("(?i)https?") || uri.getRawAuthority() == null) {
            throw holder.invalid(key, "takes only http and https URLs");
        }
        if (uri.getRawAuthority().contains("@")) {
            throw holder.invalid(key, "must not hold a user or a password. The input source has keys for them");
        }
        return uri;
    }

    private static URI uri(SpecObject holder, String key, String text) {
        try {
            return new URI(text.strip().replace(" ", "%20"));
        } catch (URISyntaxException e) {
            throw holder.invalid(key, "holds an invalid URI: " + e.getReason() + " at character " + (e.getIndex() + 1));
        }
    }
}
