package dev.rowan.engine.function.regex;

import com.google.re2j.Pattern;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pattern as a graph of steps, which is built from the end backwards. For one thread. */
final class Program {
    /** Larger patterns are left to RE2J. */
    private static final int MAX_TERMS = 2000;

    final Step start;
    /** By their numbers. */
    final List<Step> resumable = new ArrayList<>();

    private int terms;

    private Program(Term pattern) {
        start = compile(pattern, new Step(Step.Kind.MATCH));
    }

    static @Nullable Program of(Pattern pattern) {
        Term term = pattern.programSize() > MAX_TERMS ? null : TermParser.parse(pattern);
        Program program = term == null ? null : new Program(term);
        return program == null || program.terms > MAX_TERMS ? null : program;
    }

    /** The steps that can pass the first character of a match. One of kind MATCH means that it may be empty. */
    List<Step> openings() {
        List<Step> openings = new ArrayList<>();
        Set<Step> seen = new HashSet<>();
        Deque<Step> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Step step = pending.pop();
            if (seen.add(step)) {
                switch (step.kind) {
                    case TEXT, ONE, MATCH -> openings.add(step);
                    case RUN -> {
                        openings.add(step);
                        pending.push(step.next);
                    }
                    case FORK -> pending.addAll(List.of(step.next, step.other));
                    case MARK, PLACE -> pending.push(step.next);
                }
            }
        }
        return openings;
    }

    private Step add(Step.Kind kind, Step next) {
        Step step = new Step(kind);
        step.next = next;
        if (kind == Step.Kind.RUN || kind == Step.Kind.FORK || kind == Step.Kind.MARK) {
            step.number = resumable.size();
            resumable.add(step);
        }
        return step;
    }

    private Step compile(Term term, Step next) {
        if (++terms > MAX_TERMS) {
            return next;
        }
        return switch (term) {
            case Term.Letter(String character) -> text(character.getBytes(StandardCharsets.UTF_8), next);
            case Term.AnyOf(CharacterSet set) -> characters(Step.Kind.ONE, set, next);
            case Term.Place(Anchor anchor) -> {
                Step step = add(Step.Kind.PLACE, next);
                step.anchor = anchor;
                yield step;
            }
            case Term.Group(int number, Term body) -> mark(2 * number, compile(body, mark(2 * number + 1, next)));
            case Term.Sequence(List<Term> parts) -> {
                Step first = next;
                for (Term part : parts.reversed()) {
                    first = compile(part, first);
                }
                yield first;
            }
            case Term.Choice(List<Term> options) -> {
                Step first = compile(options.getLast(), next);
                for (Term option : options.subList(0, options.size() - 1).reversed()) {
                    first = link(add(Step.Kind.FORK, next), compile(option, next), first, true);
                }
                yield first;
            }
            case Term.Repeat repeat -> repeat(repeat, next);
        };
    }

    /** Takes in any text that follows, so that neighbouring letters are compared in one step. */
    private Step text(byte[] letter, Step next) {
        Step step = add(Step.Kind.TEXT, next.kind == Step.Kind.TEXT ? next.next : next);
        step.bytes = Arrays.copyOf(letter, letter.length + next.bytes.length);
        System.arraycopy(next.bytes, 0, step.bytes, letter.length, next.bytes.length);
        return step;
    }

    private Step characters(Step.Kind kind, CharacterSet set, Step next) {
        Step step = add(kind, next);
        step.set = set;
        return step;
    }

    private Step mark(int index, Step next) {
        Step step = add(Step.Kind.MARK, next);
        step.index = index;
        return step;
    }

    private static Step link(Step fork, Step taken, Step skipped, boolean prefersTaken) {
        fork.next = prefersTaken ? taken : skipped;
        fork.other = prefersTaken ? skipped : taken;
        return fork;
    }

    private Step repeat(Term.Repeat repeat, Step next) {
        Step first = next;
        if (repeat.most() != Term.UNBOUNDED) {
            for (int i = repeat.least(); i < repeat.most(); i++) {
                first = link(add(Step.Kind.FORK, next), compile(repeat.body(), first), next, repeat.greedy());
            }
        } else if (repeat.greedy() && repeat.body() instanceof Term.AnyOf(CharacterSet set)) {
            first = characters(Step.Kind.RUN, set, next);
        } else {
            first = add(Step.Kind.FORK, next);
            link(first, compile(repeat.body(), first), next, repeat.greedy());
        }
        for (int i = 0; i < repeat.least(); i++) {
            first = compile(repeat.body(), first);
        }
        return first;
    }
}
