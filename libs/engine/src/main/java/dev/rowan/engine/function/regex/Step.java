package dev.rowan.engine.function.regex;

/** A node of the graph that a {@link Backtracker} walks. Only the fields that its kind names have a meaning. */
final class Step {
    enum Kind {
        /** Passes {@code bytes}. */
        TEXT,
        /** Passes one character of {@code set}. */
        ONE,
        /** Passes as many characters of {@code set} as it can, and gives them back one by one. */
        RUN,
        /** Goes to {@code next}, and if that fails to {@code other}. */
        FORK,
        /** Notes the position as the group bound {@code index}. */
        MARK,
        /** Tests {@code anchor}. */
        PLACE,
        MATCH
    }

    private static final byte[] NO_BYTES = {};
    private static final CharacterSet NO_SET = new CharacterSet("");

    final Kind kind;
    Step next = this;
    Step other = this;
    byte[] bytes = NO_BYTES;
    CharacterSet set = NO_SET;
    Anchor anchor = Anchor.TEXT_START;
    int index;
    /** Numbers the steps that the matcher can come back to: runs, forks and marks. */
    int number;

    Step(Kind kind) {
        this.kind = kind;
    }

    /** The first step from here on that looks at the text or chooses. */
    Step pastMarks() {
        Step step = this;
        while (step.kind == Kind.MARK) {
            step = step.next;
        }
        return step;
    }
}
