package dev.rowan.contracts.task;

/** One worker's turn at a task. It is the fencing token: only the newest attempt may change anything. */
public record Attempt(String taskId, int number) {}
