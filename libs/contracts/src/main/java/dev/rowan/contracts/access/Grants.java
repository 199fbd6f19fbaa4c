package dev.rowan.contracts.access;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The tables and lookups that someone has rights to. Each pattern is a name, or a name's beginning and then a star.
 *
 * @param admin a lone star here makes an administrator of the whole server
 * @param lookups those that may be read
 * @param external whether the server may read files, URLs and Kafka topics for them, with its own credentials
 */
public record Grants(
        List<String> read, List<String> write, List<String> admin, List<String> lookups, boolean external) {
    public static final String EVERY = "*";
    public static final Grants NONE = new Grants(List.of(), List.of(), List.of(), List.of(), false);
    public static final Grants READER = new Grants(List.of(EVERY), List.of(), List.of(), List.of(), false);
    public static final Grants ALL = new Grants(List.of(), List.of(), List.of(EVERY), List.of(), true);

    public Grants and(Grants more) {
        return new Grants(both(read, more.read), both(write, more.write), both(admin, more.admin),
                both(lookups, more.lookups), external || more.external);
    }

    /** Whether one of the patterns that give this right passes the test. */
    boolean give(Right right, Predicate<String> test) {
        return admin.stream().anyMatch(test) || switch (right) {
            case READ -> write.stream().anyMatch(test) || read.stream().anyMatch(test);
            case WRITE -> write.stream().anyMatch(test);
            case ADMIN -> false;
        };
    }

    static Predicate<String> matching(String name) {
        return pattern -> pattern.endsWith(EVERY)
                ? name.regionMatches(0, pattern, 0, pattern.length() - 1)
                : name.equals(pattern);
    }

    private static List<String> both(List<String> some, List<String> others) {
        return Stream.concat(some.stream(), others.stream()).distinct().toList();
    }
}
