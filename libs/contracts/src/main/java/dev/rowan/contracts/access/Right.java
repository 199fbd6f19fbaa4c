package dev.rowan.contracts.access;

/** What may be done with a table. Each right includes those before it. */
public enum Right {
    READ,
    WRITE,
    ADMIN
}
