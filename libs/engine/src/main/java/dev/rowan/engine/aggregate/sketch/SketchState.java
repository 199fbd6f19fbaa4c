package dev.rowan.engine.aggregate.sketch;

/** One group's sketch while it is being built. */
interface SketchState {
    /** Adds a serialized sketch of the same family. */
    void merge(byte[] sketch);

    byte[] serialize();

    /** A sketch that will only be merged, and so may have whichever layout is quickest. */
    default byte[] partial() {
        return serialize();
    }

    /** An estimate of the heap in use. */
    long bytes();
}
