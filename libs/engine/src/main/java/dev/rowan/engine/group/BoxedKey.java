package dev.rowan.engine.group;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes boxed values usable as keys of a map. */
final class BoxedKey {
    private BoxedKey() {}

    /** An object that is equal for values that belong in one group. */
    static @Nullable Object of(@Nullable Object value) {
        return switch (value) {
            case byte[] serialized -> ByteBuffer.wrap(serialized);
            case Double number -> number + 0.0;
            case List<?> elements -> {
                List<@Nullable Object> keys = new ArrayList<>(elements.size());
                elements.forEach(element -> keys.add(of(element)));
                yield keys;
            }
            case null, default -> value;
        };
    }
}
