package dev.rowan.contracts.task;

/**
 * A task as it was submitted.
 *
 * @param payload the JSON that was posted, already validated
 */
public record TaskDefinition(String id, String type, String table, String payload) {}
