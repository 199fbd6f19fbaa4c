package dev.rowan.metadata.catalog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A commit that is being decided: who makes it and when, and the versions that it would make. */
final class Proposal {
    final Facts facts;
    /** The id of a task, or the key of a writer that is none. */
    final String author;
    final long version;
    final long now;

    private final Map<String, Draft> drafts = new LinkedHashMap<>();

    Proposal(Facts facts, String author, long version, long now) {
        this.facts = facts;
        this.author = author;
        this.version = version;
        this.now = now;
    }

    Draft draft(String table) {
        return drafts.computeIfAbsent(table, _ -> new Draft(table, facts));
    }

    List<Draft> changed() {
        return drafts.values().stream().filter(Draft::changesAnything).toList();
    }
}
