package dev.rowan.ingestion.task;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.spec.CompactSpec;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.KillSpec;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.planner.ingest.CompactionTarget;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.planner.ingest.Reindexing;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;

/** Turns a posted spec into a task, or refuses it before anything is queued. */
final class Submissions {
    private static final int MAX_ID_LENGTH = 512;
    private static final int RANDOM_LETTERS = 8;

    private Submissions() {}

    static TaskDefinition read(JsonNode task, long now) {
        String type = task.path("type").asString("").toLowerCase(Locale.ROOT);
        String table = switch (type) {
            case CompactSpec.TYPE -> checkCompaction(task);
            case KillSpec.TYPE -> KillSpec.parse(task).table();
            default -> checkLoad(task);
        };
        Caller.current().check(type.equals(KillSpec.TYPE) ? Right.ADMIN : Right.WRITE, table);
        String id = task.hasNonNull("id") ? checkedId(task.get("id")) : newId(type, table, now);
        return new TaskDefinition(id, type, table, task.toString());
    }

    /** Returns the name of the table. */
    private static String checkLoad(JsonNode task) {
        IndexSpec spec = IndexSpec.parse(task);
        Caller.current().checkSource(spec.source());
        LoadPlan.check(spec.schema());
        if (spec.source() instanceof InputSourceSpec.Druid table) {
            Reindexing.check(table);
        }
        return spec.schema().table();
    }

    private static String checkCompaction(JsonNode task) {
        CompactSpec spec = CompactSpec.parse(task);
        CompactionTarget.check(spec);
        return spec.table();
    }

    /** An id is one segment of a URL's path. */
    private static String checkedId(JsonNode given) {
        String id = given.isValueNode() ? given.asString() : "";
        if (id.isBlank() || id.length() > MAX_ID_LENGTH || id.startsWith(".") || id.chars().anyMatch(c -> !fits(c))) {
            throw RowanException.invalid(
                    "The task's [id] must be 1 to %d characters without a leading dot, slash, backslash, semicolon or"
                            + " control character, not %s",
                    MAX_ID_LENGTH, given);
        }
        return id;
    }

    private static boolean fits(int character) {
        return "/\\;".indexOf(character) < 0 && !Character.isISOControl(character);
    }

    /** Clients paste the id into URLs without escaping it, so only the table name's plain characters go into it. */
    private static String newId(String type, String table, long now) {
        StringBuilder id = new StringBuilder(type + "_" + table.replaceAll("[^A-Za-z0-9._-]", "_") + "_");
        ThreadLocalRandom.current().ints(RANDOM_LETTERS, 'a', 'z' + 1).forEach(id::appendCodePoint);
        return id + "_" + Instants.format(now);
    }
}
