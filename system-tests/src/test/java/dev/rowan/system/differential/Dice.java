package dev.rowan.system.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded choices. */
record Dice(Random random) {
    int below(int bound) {
        return random.nextInt(bound);
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    <T> List<T> several(int least, int most, Supplier<T> item) {
        return Stream.generate(item).limit(between(least, most)).collect(Collectors.toCollection(ArrayList::new));
    }
}
