package dev.rowan.fanout.wire;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.codec.BatchCodec;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Fragments as bytes. */
public final class FragmentCodec {
    private FragmentCodec() {}

    record Message(
            Plan plan,
            Map<String, List<SegmentRef>> segments,
            Map<String, List<byte[]>> inputs,
            QueryOptions options) {}

    public static byte[] encode(Fragment fragment) {
        Map<String, List<byte[]>> inputs = convert(fragment.plan(), fragment.inputs(), BatchCodec::encode);
        return ValueWriter.encode(new Message(fragment.plan(), fragment.segments(), inputs, fragment.options()));
    }

    public static Fragment decode(byte[] bytes) {
        Message message = ValueReader.decode(bytes, Message.class);
        Map<String, List<Batch>> inputs = convert(message.plan(), message.inputs(), BatchCodec::decode);
        return new Fragment(message.plan(), message.segments(), inputs, message.options());
    }

    /** Bytes that no other plan has. */
    public static byte[] identity(Plan plan) {
        return ValueWriter.encode(plan);
    }

    private static <F, T> Map<String, List<T>> convert(
            Plan plan, Map<String, List<F>> inputs, BiFunction<BatchCodec, F, T> conversion) {
        Map<String, List<T>> converted = new HashMap<>();
        for (Plan.Input input : Plans.find(plan, Plan.Input.class)) {
            BatchCodec codec = new BatchCodec(input.types());
            List<F> batches = requireNonNull(inputs.get(input.name()));
            converted.put(input.name(), batches.stream().map(batch -> conversion.apply(codec, batch)).toList());
        }
        return converted;
    }
}
