package dev.rowan.contracts.spec;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private static final int COMPARED_LENGTH = 100;

    private Spelling() {}

    /** The candidate that the fewest edits turn the word into. There must be at least one. */
    public static String nearest(String word, Collection<String> candidates) {
        return Collections.min(candidates, Comparator.comparingInt(name -> distance(folded(word), folded(name))));
    }

    private static String folded(String word) {
        return word.substring(0, Math.min(word.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
    }

    private static int distance(String first, String second) {
        int[] costs = IntStream.rangeClosed(0, second.length()).toArray();
        for (int i = 0; i < first.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 0; j < second.length(); j++) {
                int replaced = diagonal + (first.charAt(i) == second.charAt(j) ? 0 : 1);
                diagonal = costs[j + 1];
                costs[j + 1] = Math.min(replaced, Math.min(costs[j], diagonal) + 1);
            }
        }
        return costs[second.length()];
    }
}
