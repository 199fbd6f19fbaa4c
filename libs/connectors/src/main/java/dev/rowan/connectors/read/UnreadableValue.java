package dev.rowan.connectors.read;

import java.util.Objects;

/** Says what is wrong with a value, in words that follow its name. It can be thrown for every row, so it is cheap. */
public final class UnreadableValue extends RuntimeException {
    public UnreadableValue(String complaint) {
        super(complaint, null, false, false);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
