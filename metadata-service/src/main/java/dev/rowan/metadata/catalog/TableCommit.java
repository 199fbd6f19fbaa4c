package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The record of one version of a table. */
@Entity
class TableCommit {
    @Id
    long version;

    String tableName;
    String idempotencyKey;
    long committedAt;
    String replaced;
    long rowsAdded;

    TableCommit() {}

    TableCommit(long version, String idempotencyKey, long committedAt, TableChange change) {
        this.version = version;
        this.tableName = change.table();
        this.idempotencyKey = idempotencyKey;
        this.committedAt = committedAt;
        this.replaced = Columns.toJson(change.replaced());
        this.rowsAdded = change.added().stream().mapToLong(added -> added.segment().rows()).sum();
    }
}
