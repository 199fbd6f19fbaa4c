package dev.rowan.contracts.spec;

import dev.rowan.contracts.catalog.TableFile;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * The segments that a markUsed or markUnused request means.
 *
 * @param interval must enclose a segment's time chunk
 * @param versions commit times, in epoch milliseconds; empty for any
 * @param ids empty for any
 */
public record SegmentChoice(Interval interval, Set<Long> versions, Set<String> ids) {
    public static final SegmentChoice ALL = new SegmentChoice(Interval.ETERNITY, Set.of(), Set.of());

    public static SegmentChoice of(Collection<String> ids) {
        return new SegmentChoice(Interval.ETERNITY, Set.of(), Set.copyOf(ids));
    }

    public static SegmentChoice parse(JsonNode json) {
        SpecObject request = new SpecObject(json, "body").allow("interval versions segmentIds");
        List<String> ids = request.texts("segmentIds");
        if (request.has("interval") != ids.isEmpty() || (request.has("versions") && !ids.isEmpty())) {
            throw RowanException.invalid(
                    "Give either an [interval], with or without [versions], or a list of [segmentIds]");
        }
        if (ids.stream().anyMatch(id -> id.chars().anyMatch(Character::isISOControl))) {
            throw request.invalid("segmentIds", "must not hold a control character");
        }
        return ids.isEmpty()
                ? new SegmentChoice(request.parse("interval", Intervals::parse), versions(request), Set.of())
                : of(ids);
    }

    static Set<Long> versions(SpecObject request) {
        if (request.has("versions") && request.list("versions").isEmpty()) {
            throw request.invalid("versions", "must not be empty. Leave it out to mean every version");
        }
        return request.texts("versions").stream().map(Instants::parse).collect(Collectors.toSet());
    }

    public boolean has(TableFile file) {
        return interval.encloses(file.segment().chunk())
                && (versions.isEmpty() || versions.contains(file.committedAt()))
                && (ids.isEmpty() || ids.contains(file.segment().id()));
    }
}
