package dev.rowan.engine.function.regex;

import dev.rowan.engine.function.Utf8;
import java.util.Arrays;
import java.util.List;

/**
 * Tries the ways through a pattern in order of preference. A step that failed at a position would fail there again, so
 * each pair is tried once and the time is linear in the text. For one thread.
 */
final class Backtracker {
    /** Bounds the table of what was tried, and with it the stack. */
    private static final int MAX_PAIRS = 1 << 18;
    /** A frame is the number of a step and two positions. */
    private static final int FRAME = 3;
    private static final int FAILED = -1;

    private final Step start;
    private final Step[] resumable;
    private final List<Step> openings;
    private final boolean anchored;
    private final int longestText;
    /** Whether a match can begin with each byte, in the terms of {@link CharacterSet}. */
    private final byte[] opens = new byte[256];
    private final int[] bounds;

    /** For each step and position, the last search that tried it. This spares clearing the table. */
    private char[] tried = {};
    private char search;
    private int[] stack = new int[16 * FRAME];
    private int depth;

    /** @param bounds receives where each group starts and ends, or -1 */
    Backtracker(Program program, int[] bounds) {
        this.bounds = bounds;
        start = program.start;
        resumable = program.resumable.toArray(Step[]::new);
        openings = program.openings();
        anchored = start.pastMarks().kind == Step.Kind.PLACE && start.pastMarks().anchor == Anchor.TEXT_START;
        longestText = resumable.length == 0 ? Integer.MAX_VALUE : MAX_PAIRS / resumable.length - 1;
    }

    boolean covers(int textLength) {
        return textLength <= longestText;
    }

    /** Finds the first match that starts at {@code first} or later in the text between {@code from} and {@code to}. */
    boolean find(byte[] text, int from, int first, int to) {
        int pairs = resumable.length * (to - from + 1);
        if (tried.length < pairs || search == Character.MAX_VALUE) {
            tried = new char[Math.min(2 * pairs, MAX_PAIRS)];
            search = 0;
        }
        search++;
        Arrays.fill(bounds, -1);
        if (anchored) {
            return matchesAt(text, from, first, to);
        }
        for (int at = first; at < to; at++) {
            if (opens[text[at] & 0xFF] != CharacterSet.OUT && canOpen(text[at]) && matchesAt(text, from, at, to)) {
                return true;
            }
        }
        return matchesAt(text, from, to, to);
    }

    private boolean canOpen(byte first) {
        if (opens[first & 0xFF] == CharacterSet.UNKNOWN) {
            boolean can = Utf8.startsCharacter(first) && openings.stream().anyMatch(step -> mayPass(step, first));
            opens[first & 0xFF] = can ? CharacterSet.IN : CharacterSet.OUT;
        }
        return opens[first & 0xFF] == CharacterSet.IN;
    }

    private static boolean mayPass(Step opening, byte first) {
        if (opening.kind == Step.Kind.TEXT) {
            return opening.bytes[0] == first;
        }
        return opening.kind == Step.Kind.MATCH || first < 0 || opening.set.holdsAscii(first);
    }

    private boolean matchesAt(byte[] text, int from, int first, int to) {
        depth = 0;
        boolean matched = advance(start, text, from, first, to);
        while (!matched && depth > 0) {
            depth -= FRAME;
            Step step = resumable[stack[depth]];
            int at = stack[depth + 1];
            if (step.kind == Step.Kind.MARK) {
                bounds[step.index] = at;
            } else if (step.kind == Step.Kind.FORK) {
                matched = advance(step.other, text, from, at, to);
            } else {
                matched = advance(step.next, text, from, giveBack(step, text, at, stack[depth + 2]), to);
            }
        }
        bounds[0] = first;
        return matched;
    }

    /** Follows the preferred way until it matches or fails, and leaves the other ways on the stack. */
    private boolean advance(Step first, byte[] text, int from, int position, int to) {
        int at = position;
        for (Step step = first; at != FAILED; step = step.next) {
            switch (step.kind) {
                case TEXT -> at = pass(step.bytes, text, at, to);
                case ONE -> {
                    int length = at == to ? 0 : step.set.lengthAt(text, at, to);
                    at = length == 0 ? FAILED : at + length;
                }
                case RUN -> at = run(step, text, step.number * (to - from + 1) - from, at, to);
                case FORK -> {
                    int pair = step.number * (to - from + 1) - from + at;
                    if (tried[pair] == search) {
                        return false;
                    }
                    tried[pair] = search;
                    push(step, at, at);
                }
                case MARK -> {
                    push(step, bounds[step.index], at);
                    bounds[step.index] = at;
                }
                case PLACE -> at = step.anchor.holds(text, from, at, to) ? at : FAILED;
                case MATCH -> {
                    bounds[1] = at;
                    return true;
                }
            }
        }
        return false;
    }

    private static int pass(byte[] expected, byte[] text, int at, int to) {
        if (expected.length > to - at) {
            return FAILED;
        }
        for (int i = 0; i < expected.length; i++) {
            if (text[at + i] != expected[i]) {
                return FAILED;
            }
        }
        return at + expected.length;
    }

    /** @param row where the step's part of {@link #tried} would have position 0 */
    private int run(Step step, byte[] text, int row, int first, int to) {
        char[] marks = tried;
        char current = search;
        if (marks[row + first] == current) {
            return FAILED;
        }
        byte[] known = step.set.byByte;
        int at = first;
        while (true) {
            while (at < to && known[text[at] & 0xFF] == CharacterSet.IN && marks[row + at + 1] != current) {
                marks[row + at++] = current;
            }
            marks[row + at] = current;
            int length = at == to ? 0 : step.set.lengthAt(text, at, to);
            if (length == 0 || marks[row + at + length] == current) {
                break;
            }
            at += length;
        }
        if (at > first) {
            push(step, at, first);
        }
        return at;
    }

    /** Shortens a run that ended at {@code end}: by a character, or to where the text that must follow could start. */
    private int giveBack(Step run, byte[] text, int end, int first) {
        byte[] following = run.next.pastMarks().bytes;
        int at = end - 1;
        while (at > first && (following.length == 0 ? !Utf8.startsCharacter(text[at]) : text[at] != following[0])) {
            at--;
        }
        if (at > first) {
            push(run, at, first);
        }
        return at;
    }

    private void push(Step step, int position, int other) {
        if (depth == stack.length) {
            stack = Arrays.copyOf(stack, 2 * depth);
        }
        stack[depth] = step.number;
        stack[depth + 1] = position;
        stack[depth + 2] = other;
        depth += FRAME;
    }
}
