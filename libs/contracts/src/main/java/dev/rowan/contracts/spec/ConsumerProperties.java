package dev.rowan.contracts.spec;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings that a spec may give Kafka's client. None of them can make it load a class or open a file. */
final class ConsumerProperties {
    private static final String BROKERS = "bootstrap.servers";
    private static final String JAAS = "sasl.jaas.config";
    private static final String MECHANISM = "sasl.mechanism";
    private static final String PLAIN_MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";
    private static final String SCRAM_MODULE = "org.apache.kafka.common.security.scram.ScramLoginModule";
    private static final String QUOTED = "(?:\"(?:\\\\.|[^\"\\\\\\r\\n])*+\"|'(?:\\\\.|[^'\\\\\\r\\n])*+')";
    private static final Pattern LOGIN = Pattern.compile("\\s*(?:" + Pattern.quote(PLAIN_MODULE) + "|"
            + Pattern.quote(SCRAM_MODULE) + ")\\s+required((?:\\s+(?:username|password|tokenauth)\\s*=\\s*(?:"
            + QUOTED + "|[\\w-]+)){2,3})\\s*;\\s*");
    private static final Pattern BROKER = Pattern.compile("(?:\\w+://)?((?:\\[[0-9A-Fa-f:.]+\\]|[\\w.-]+):\\d{1,5})");
    private static final int MAX_FETCH_BYTES = 128 << 20;

    private static final String TEXTS = """
            client.id client.rack ssl.protocol ssl.enabled.protocols ssl.cipher.suites ssl.key.password
            ssl.endpoint.identification.algorithm ssl.truststore.certificates ssl.keystore.certificate.chain
            ssl.keystore.key
            """;
    private static final String NUMBERS = """
            fetch.min.bytes fetch.max.bytes fetch.max.wait.ms max.partition.fetch.bytes max.poll.records
            max.poll.interval.ms session.timeout.ms heartbeat.interval.ms request.timeout.ms metadata.max.age.ms
            connections.max.idle.ms reconnect.backoff.ms reconnect.backoff.max.ms retry.backoff.ms
            receive.buffer.bytes send.buffer.bytes
            """;
    private static final Map<String, List<String>> CHOICES = Map.of(
            "security.protocol", List.of("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"),
            MECHANISM, List.of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"),
            "isolation.level", List.of("read_committed", "read_uncommitted"),
            "client.dns.lookup", List.of("use_all_dns_ips"),
            "ssl.truststore.type", List.of("PEM"),
            "ssl.keystore.type", List.of("PEM"));
    /** Druid accepts these and overrides them, as Rowan does: offsets live in the catalog. */
    private static final String OVERRIDDEN = "group.id enable.auto.commit auto.offset.reset";

    private ConsumerProperties() {}

    static List<String> brokers(SpecObject properties) {
        if (!properties.has(BROKERS)) {
            return List.of();
        }
        return Arrays.stream(properties.name(BROKERS).split(",", -1)).map(item -> {
            Matcher broker = BROKER.matcher(item.strip());
            if (!broker.matches()) {
                throw properties.invalid(BROKERS, "must list items of the form host:port, separated by commas");
            }
            return broker.group(1);
        }).toList();
    }

    static Map<String, String> parse(SpecObject given) {
        given.json().propertyNames().forEach(key -> refuseClassesAndFiles(given, key));
        given.allow(String.join(" ", BROKERS, JAAS, TEXTS, NUMBERS, OVERRIDDEN, String.join(" ", CHOICES.keySet())));
        Map<String, String> properties = new HashMap<>();
        present(given, TEXTS).forEach(key -> properties.put(key, given.text(key)));
        present(given, NUMBERS).forEach(key -> properties.put(key, number(given, key)));
        CHOICES.forEach((key, choices) -> {
            if (given.has(key)) {
                properties.put(key, given.choice(key, null, choices.toArray(String[]::new)));
            }
        });
        if (given.has("ssl.truststore.certificates")) {
            properties.put("ssl.truststore.type", "PEM");
        }
        if (given.has("ssl.keystore.key")) {
            properties.put("ssl.keystore.type", "PEM");
        }
        if (properties.getOrDefault("security.protocol", "").startsWith("SASL")) {
            properties.put(JAAS,
                    login(given, given.choice(MECHANISM, null, "PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512")));
        } else if (given.has(JAAS)) {
            throw given.invalid(JAAS, "needs a security.protocol of SASL_SSL or SASL_PLAINTEXT");
        }
        return Map.copyOf(properties);
    }

    private static void refuseClassesAndFiles(SpecObject given, String key) {
        if (key.endsWith(".location")) {
            throw given.invalid(key, "is not allowed, as it names a file. Give the PEM text itself, in "
                    + "ssl.truststore.certificates, ssl.keystore.certificate.chain or ssl.keystore.key");
        }
        if (Stream.of("class", "serializer", "reporters", "strategy", "provider").anyMatch(key::contains)) {
            throw given.invalid(key, "is not allowed, as it names code to run");
        }
    }

    private static Stream<String> present(SpecObject given, String keys) {
        return Arrays.stream(keys.strip().split("\\s+")).filter(given::has);
    }

    private static String number(SpecObject given, String key) {
        long number = given.number(key, key.endsWith("buffer.bytes") ? -1 : key.endsWith(".records") ? 1 : 0, 0);
        long most = key.endsWith(".bytes") ? MAX_FETCH_BYTES : Integer.MAX_VALUE;
        if (number > most) {
            throw given.invalid(key, "must be at most " + most);
        }
        return String.valueOf(number);
    }

    /** Only the options are taken from the spec. The mechanism chooses the module. */
    private static String login(SpecObject given, String mechanism) {
        Matcher login = LOGIN.matcher(given.text(JAAS));
        if (!login.matches()) {
            throw given.invalid(JAAS, "must have the form [" + PLAIN_MODULE + " required username='...' "
                    + "password='...';], or the same with " + SCRAM_MODULE);
        }
        return (mechanism.equals("PLAIN") ? PLAIN_MODULE : SCRAM_MODULE) + " required" + login.group(1) + ";";
    }
}
