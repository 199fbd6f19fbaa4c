package dev.rowan.fanout.wire;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The only records and enums that may travel between nodes, and the tags of all values. */
final class WireTypes {
    static final int NULL = 0;
    static final int FALSE = 1;
    static final int TRUE = 2;
    static final int INT = 3;
    static final int LONG = 4;
    static final int DOUBLE = 5;
    static final int STRING = 6;
    static final int BYTES = 7;
    static final int LIST = 8;
    static final int MAP = 9;
    static final int DATA_TYPE = 10;
    /** The tag of a record or enum is this plus its place in {@link #SHAPES}. */
    static final int FIRST_SHAPE = 16;

    static final List<Shape> SHAPES = Stream.of(
                    Plan.class.getPermittedSubclasses(),
                    Expr.class.getPermittedSubclasses(),
                    WindowCall.class.getPermittedSubclasses(),
                    new Class<?>[] {
                        Plan.Step.class, Plan.JoinKind.class, Plan.JoinKey.class, WindowCall.Kind.class,
                        WindowCall.Frame.class, AggregateCall.class, SortKey.class, Field.class, SegmentRef.class,
                        Interval.class, QueryOptions.class, FragmentCodec.Message.class, ResultFrames.Failure.class,
                        RowanException.Category.class, ColumnRange.class
                    })
            .flatMap(Arrays::stream)
            .sorted(Comparator.comparing(Class::getName))
            .map(Shape::of)
            .toList();

    /** Differs between builds that would misread each other. */
    static final int FINGERPRINT = SHAPES.stream().map(Shape::signature).toList().hashCode();

    private static final Map<Class<?>, Integer> PLACES = IntStream.range(0, SHAPES.size())
            .boxed()
            .collect(Collectors.toUnmodifiableMap(place -> SHAPES.get(place).type(), place -> place));

    private WireTypes() {}

    static int placeOf(Class<?> type) {
        Integer place = PLACES.get(type);
        if (place == null) {
            throw new IllegalArgumentException("A " + type.getName() + " cannot be sent to another node");
        }
        return place;
    }

    /** A record, with its components and their constructor, or an enum, with its constants. */
    record Shape(Class<?> type, List<RecordComponent> components, @Nullable Constructor<?> maker, List<?> constants) {
        static Shape of(Class<?> type) {
            if (type.isEnum()) {
                return new Shape(type, List.of(), null, List.of(type.getEnumConstants()));
            }
            List<RecordComponent> components = List.of(type.getRecordComponents());
            Class<?>[] parameters = components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
            try {
                return new Shape(type, components, type.getDeclaredConstructor(parameters), List.of());
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }

        String signature() {
            return type.getName() + components + constants;
        }
    }
}
