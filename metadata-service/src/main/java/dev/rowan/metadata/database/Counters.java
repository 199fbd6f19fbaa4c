package dev.rowan.metadata.database;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The one row that every writer locks, which puts all writes in one order. */
@Entity
class Counters {
    static final int ID = 1;

    @Id
    int id;

    long revision;
    long ticket;
}
