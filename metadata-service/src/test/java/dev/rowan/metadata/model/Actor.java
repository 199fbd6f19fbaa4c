package dev.rowan.metadata.model;

/** Something that takes a few steps, between which any other may act, and after any of which it may die. */
interface Actor {
    /** Returns whether it has more to do. */
    boolean step();

    /** Time has passed, and the actor has not been paused. */
    default void heartbeat() {}
}
