package dev.rowan.service.security;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.engine.error.RowanException;
import java.util.Map;

/** What an endpoint asks of its caller before its handler runs. */
public enum Rule {
    OPEN,
    /** Anyone who has signed in. The handler checks, or leaves out, each table that it comes to. */
    USER,
    /** This and the next two are about the table in the path. */
    READ_TABLE,
    WRITE_TABLE,
    ADMIN_TABLE,
    READ_LOOKUP,
    /** The handler checks the table, which only the body or an id tells. */
    WRITE_SOME,
    READ_ALL,
    ADMIN_ALL,
    SERVICE;

    void check(Caller caller, Map<?, ?> pathVariables) {
        if (this != OPEN && caller.name() == null) {
            throw Gate.refusal("This request needs credentials");
        }
        switch (this) {
            case OPEN, USER -> { }
            case READ_TABLE -> caller.check(Right.READ, nameIn(pathVariables));
            case WRITE_TABLE -> caller.check(Right.WRITE, nameIn(pathVariables));
            case ADMIN_TABLE -> caller.check(Right.ADMIN, nameIn(pathVariables));
            case READ_LOOKUP -> caller.checkLookup(nameIn(pathVariables));
            case WRITE_SOME -> caller.checkWritesSomeTable();
            case READ_ALL -> caller.checkReadsEverything();
            case ADMIN_ALL -> caller.checkAdministers();
            case SERVICE -> {
                if (!caller.equals(Caller.SERVICE)) {
                    throw new RowanException(RowanException.Category.FORBIDDEN, "Only Rowan's services may call this");
                }
            }
        }
    }

    private static String nameIn(Map<?, ?> variables) {
        return (String) requireNonNull(variables.get(variables.containsKey("table") ? "table" : "name"));
    }
}
