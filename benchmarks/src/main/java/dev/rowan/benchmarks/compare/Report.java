package dev.rowan.benchmarks.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Prints each time as it is measured, and then how the first contender compares in each group. */
final class Report {
    private final List<String> names;
    private final Map<String, List<double[]>> groups = new LinkedHashMap<>();

    Report(List<String> names) {
        this.names = names;
        System.out.printf("%-52s", "milliseconds");
        names.forEach(name -> System.out.printf("%12s", name));
        System.out.println();
    }

    void add(String group, String name, double[] millis) {
        groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(millis);
        System.out.printf("%-52s", group + ": " + name);
        Arrays.stream(millis).forEach(time -> System.out.printf(Locale.ROOT, "%12.1f", time));
        System.out.println(millis[0] > millis[1] ? "  slower" : "");
    }

    /** Geometric means of each peer's time over the first contender's. */
    void summarize() {
        groups.forEach((group, rows) -> {
            StringJoiner line = new StringJoiner(", ", group + ": " + names.getFirst() + " is ", "");
            IntStream.range(1, names.size()).forEach(peer -> rows.stream()
                    .mapToDouble(millis -> Math.log(millis[peer] / millis[0]))
                    .filter(Double::isFinite)
                    .average()
                    .ifPresent(
                            mean -> line.add(String.format(Locale.ROOT, "%.2fx %s", Math.exp(mean), names.get(peer)))));
            System.out.println(line);
        });
    }
}
