package dev.rowan.service;

/** A bean with work to do before {@code /status/health} turns true, so that the first request is not a slow one. */
public interface WarmUp {
    /** Marks the requests that a process sends itself for practice, which its metrics leave out. */
    String PRACTICE_HEADER = "X-Rowan-Practice";

    /** Runs once, beside the other warm-ups, when every bean exists and the port is open. */
    void warmUp();
}
