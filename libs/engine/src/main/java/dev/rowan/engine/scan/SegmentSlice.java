package dev.rowan.engine.scan;

import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.time.Interval;
import java.util.List;

/** A segment, and the condensed intervals in which its rows count. */
public record SegmentSlice(Segment segment, List<Interval> visible) {}
