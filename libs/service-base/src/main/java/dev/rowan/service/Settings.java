package dev.rowan.service;

import dev.rowan.contracts.node.Role;
import dev.rowan.engine.error.RowanException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the operator has set, all of it through {@code ROWAN_} environment variables.
 *
 * @param deepStorage an absolute folder, or a URI
 * @param variables every variable, for those that only one service reads
 */
public record Settings(
        Set<Role> roles, Path home, int port, List<Path> inputRoots, String deepStorage,
        Map<String, String> variables) {
    public static final String KAFKA = "ROWAN_KAFKA";
    public static final String HOME = "ROWAN_HOME";
    public static final String PORT = "ROWAN_PORT";
    public static final String INPUT_ROOTS = "ROWAN_INPUT_ROOTS";
    public static final String DEEP_STORAGE = "ROWAN_DEEP_STORAGE";
    public static final String PRACTICE = "ROWAN_WARM_UP";
    public static final String METADATA_URL = "ROWAN_METADATA_URL";

    public static Settings of(Set<Role> roles, Map<String, String> environment) {
        Map<String, String> variables = new HashMap<>();
        environment.forEach((name, value) -> {
            if (name.startsWith("ROWAN_") && !value.isBlank()) {
                variables.put(name, value.strip());
            }
        });
        String folder = isStandalone(roles) ? "data" : "data-" + serviceName(roles);
        Path home = absolute(variables.getOrDefault(
                HOME, Path.of(System.getProperty("user.home"), ".rowan", folder).toString()));
        if (home.toString().contains(",")) {
            // Folders in the home are passed on in a comma-separated list, where each half would become a root.
            throw RowanException.invalid("%s may not contain a comma: [%s]", HOME, home);
        }
        List<Path> roots = split(variables.get(INPUT_ROOTS)).stream().map(Settings::absolute).toList();
        if (roles.equals(Set.of(Role.SEGMENT)) && !variables.containsKey(DEEP_STORAGE)) {
            throw missing(DEEP_STORAGE, "an s3:// URI, or a folder that all segment nodes share");
        }
        String deepStorage = variables.getOrDefault(DEEP_STORAGE, home.resolve("segments").toString());
        return new Settings(
                Set.copyOf(roles),
                home,
                number(variables, PORT, defaultPort(roles), 65_535),
                roots.isEmpty() ? List.of(home.resolve("import")) : roots,
                deepStorage.contains("://") ? deepStorage : absolute(deepStorage).toString(),
                Map.copyOf(variables));
    }

    public Settings with(String name, String value) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.put(name, value);
        return of(roles, changed);
    }

    /** Whether idle time after the start is spent on getting the hot paths compiled. */
    public boolean practises() {
        return flag(PRACTICE, true);
    }

    /** The input roots as their variable spells them. */
    public String inputRootsText() {
        return inputRoots.stream().map(Path::toString).collect(Collectors.joining(","));
    }

    /** Whether all four services run in this process. */
    public boolean standalone() {
        return isStandalone(roles);
    }

    public String serviceName() {
        return serviceName(roles);
    }

    private static String serviceName(Set<Role> roles) {
        return isStandalone(roles) ? "standalone" : roles.iterator().next().name().toLowerCase(Locale.ROOT);
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(variables.get(name));
    }

    public String required(String name, String meaning) {
        return text(name).orElseThrow(() -> missing(name, meaning));
    }

    /** The items of a comma-separated variable. */
    public List<String> list(String name) {
        return split(variables.get(name));
    }

    public boolean flag(String name, boolean fallback) {
        String text = variables.getOrDefault(name, String.valueOf(fallback));
        if (!text.equals("true") && !text.equals("false")) {
            throw RowanException.invalid("%s must be true or false, not [%s]", name, text);
        }
        return Boolean.parseBoolean(text);
    }

    /** A whole number from 1 to {@code max}. */
    public int number(String name, int fallback, int max) {
        return number(variables, name, fallback, max);
    }

    /** A whole number of seconds, from 0 to a day. */
    public Duration seconds(String name, int fallback) {
        return Duration.ofSeconds("0".equals(variables.get(name)) ? 0 : number(name, fallback, 86_400));
    }

    /** One of the given words, of which the first is the default. */
    public String choice(String name, String... words) {
        String word = variables.getOrDefault(name, words[0]);
        if (!List.of(words).contains(word)) {
            throw RowanException.invalid("%s must be one of %s, not [%s]", name, String.join(", ", words), word);
        }
        return word;
    }

    /** An ISO-8601 duration, such as {@code P7D} or {@code PT30M}. */
    public Duration duration(String name, Duration fallback) {
        String text = variables.getOrDefault(name, fallback.toString());
        if (!text.matches("P(?=.)(\\d{1,6}D)?(T(?=.)(\\d{1,6}H)?(\\d{1,6}M)?(\\d{1,9}(\\.\\d{1,3})?S)?)?")
                || Duration.parse(text).isZero()) {
            throw RowanException.invalid("%s must be a duration such as P7D or PT30M, not [%s]", name, text);
        }
        return Duration.parse(text);
    }

    /** How often rules are applied and garbage is collected. */
    public Duration upkeepPeriod() {
        return duration("ROWAN_UPKEEP_PERIOD", Duration.ofMinutes(1));
    }

    private static int number(Map<String, String> variables, String name, int fallback, int max) {
        String text = variables.get(name);
        if (text == null) {
            return fallback;
        }
        int number = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
        if (number < 1 || number > max) {
            throw RowanException.invalid("%s must be a whole number from 1 to %d, not [%s]", name, max, text);
        }
        return number;
    }

    private static boolean isStandalone(Set<Role> roles) {
        return roles.size() == Role.values().length;
    }

    private static int defaultPort(Set<Role> roles) {
        if (roles.contains(Role.QUERY)) {
            return 8888;
        }
        if (roles.contains(Role.METADATA)) {
            return 8081;
        }
        return roles.contains(Role.INGESTION) ? 8090 : 8083;
    }

    private static RowanException missing(String name, String meaning) {
        return RowanException.invalid("Set %s to %s", name, meaning);
    }

    private static List<String> split(@Nullable String text) {
        if (text == null) {
            return List.of();
        }
        return Arrays.stream(text.split(",")).map(String::strip).filter(item -> !item.isEmpty()).toList();
    }

    private static Path absolute(String path) {
        return Path.of(path).toAbsolutePath().normalize();
    }

    /** Leaves out the variables, which can hold a password. */
    @Override
    public String toString() {
        return serviceName() + " on port " + port + " in " + home;
    }
}
