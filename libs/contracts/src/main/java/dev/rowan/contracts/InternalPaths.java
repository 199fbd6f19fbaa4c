package dev.rowan.contracts;

/** Where the services call each other. Standalone does not serve these paths. */
public final class InternalPaths {
    public static final String ROOT = "/rowan/internal";

    private InternalPaths() {}
}
