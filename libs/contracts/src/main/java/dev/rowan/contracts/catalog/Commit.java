package dev.rowan.contracts.catalog;

import java.util.List;

/**
 * Changes that apply together or not at all, and give their tables one version.
 *
 * @param changes that of one table first, then those of its views; or those of views alone
 */
public record Commit(List<TableChange> changes) {
    public Commit {
        changes = List.copyOf(changes);
    }

    public static Commit of(TableChange change) {
        return new Commit(List.of(change));
    }
}
