package dev.rowan.service;

/** A bean with work to do before {@code /status/health} turns true, so that the first request is not a slow one. */
public interface WarmUp {
    /** Runs once, beside the other warm-ups, when every bean exists and the port is open. */
    void warmUp();
}
