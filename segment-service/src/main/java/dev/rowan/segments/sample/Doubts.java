package dev.rowan.segments.sample;

import java.util.ArrayList;
import java.util.List;

/** What a proposal could not be sure of. Each doubt names the hint that settles it, and the values to choose from. */
final class Doubts {
    record Doubt(String message, String option, List<String> choices) {}

    /** A wrong guess would misread the file, so someone must choose. */
    final List<Doubt> questions = new ArrayList<>();
    /** The guess is safe or very likely, but the user may want another. */
    final List<Doubt> notes = new ArrayList<>();

    void ask(String message, String option, List<String> choices) {
        questions.add(new Doubt(message, option, choices));
    }

    void note(String message, String option, List<String> choices) {
        notes.add(new Doubt(message, option, choices));
    }
}
