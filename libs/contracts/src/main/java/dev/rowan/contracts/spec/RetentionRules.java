package dev.rowan.contracts.spec;

import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.time.Periods;
import java.util.List;
import java.util.stream.Stream;
import org.joda.time.DateTimeZone;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Druid's load, broadcast and drop rules. The first that applies to a time chunk decides; without one it stays. */
public record RetentionRules(List<Rule> rules) {
    private static final int MAX_RULES = 1000;
    private static final String[] TYPES = {
        "loadForever", "loadByInterval", "loadByPeriod", "broadcastForever", "broadcastByInterval", "broadcastByPeriod",
        "dropForever", "dropByInterval", "dropByPeriod", "dropBeforeByPeriod"};

    /** A rule that keeps applies to a chunk that overlaps its time, and one that drops only to a chunk within it. */
    public record Rule(boolean drops, Interval time) {
        boolean appliesTo(Interval chunk) {
            return drops ? time.encloses(chunk) : time.overlaps(chunk);
        }
    }

    /** @param now from which periods count back, in epoch milliseconds */
    public static RetentionRules parse(JsonNode json, long now) {
        SpecObject list = new SpecObject(JsonNodeFactory.instance.objectNode().set("rules", json), "");
        if (!json.isArray() || json.size() > MAX_RULES) {
            throw list.invalid("rules", "must be a list of at most " + MAX_RULES);
        }
        return new RetentionRules(list.objects("rules").stream().map(rule -> rule(rule, now)).toList());
    }

    private static Rule rule(SpecObject rule, long now) {
        String type = rule.choice("type", null, TYPES);
        String common = type.startsWith("load") ? "type tieredReplicants useDefaultTierForNull " : "type ";
        Interval time = Interval.ETERNITY;
        if (type.endsWith("ByInterval")) {
            time = rule.allow(common + "interval").parse("interval", Intervals::parse);
        } else if (type.equals("dropBeforeByPeriod")) {
            time = new Interval(time.start(), periodAgo(rule.allow(common + "period"), now));
        } else if (type.endsWith("ByPeriod")) {
            rule.allow(common + "period includeFuture");
            time = new Interval(periodAgo(rule, now), rule.flag("includeFuture", true) ? time.end() : now);
        } else {
            rule.allow(common);
        }
        return new Rule(type.startsWith("drop"), time);
    }

    private static long periodAgo(SpecObject rule, long now) {
        long start = rule.parse("period", period -> Periods.add(now, Periods.parse(period), -1, DateTimeZone.UTC));
        if (start > now) {
            throw rule.invalid("period", "must not be negative");
        }
        return Math.max(start, Interval.ETERNITY.start());
    }

    public RetentionRules then(RetentionRules later) {
        return new RetentionRules(Stream.concat(rules.stream(), later.rules.stream()).toList());
    }

    public boolean drops(Interval chunk) {
        for (Rule rule : rules) {
            if (rule.appliesTo(chunk)) {
                return rule.drops();
            }
        }
        return false;
    }

    /** The condensed time outside which no chunk is dropped. */
    public List<Interval> droppedTime() {
        List<Interval> dropped = List.of();
        for (Rule rule : rules.reversed()) {
            dropped = rule.drops()
                    ? Interval.condense(Stream.concat(dropped.stream(), Stream.of(rule.time())).toList())
                    : Interval.subtract(dropped, List.of(rule.time()));
        }
        return dropped;
    }
}
