package dev.rowan.connectors.source;

import dev.rowan.engine.error.RowanException;

/** Refusals that every store words alike. */
public final class Refusals {
    private Refusals() {}

    public static RowanException ownStorage(String location) {
        return new RowanException(RowanException.Category.FORBIDDEN,
                "The input [%s] lies in Rowan's own storage, which no spec may read".formatted(location));
    }
}
