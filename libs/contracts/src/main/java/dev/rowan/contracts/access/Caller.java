package dev.rowan.contracts.access;

import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Who a request is from. Every decision about rights is made here.
 *
 * @param id differs between a Basic user and a token's subject of the same name
 * @param name null where nobody has signed in
 */
public record Caller(String id, @Nullable String name, Grants grants) {
    /** The server's own work, and every request to a server that asks for no credentials. */
    public static final Caller SERVER = new Caller("server", null, Grants.ALL);

    public static final Caller SERVICE = new Caller("service", "service", Grants.ALL);
    public static final Caller ANONYMOUS = new Caller("anonymous", null, Grants.NONE);

    private static final ThreadLocal<Caller> CURRENT = ThreadLocal.withInitial(() -> SERVER);

    /** Ends a caller's turn on a thread. */
    public interface Turn extends AutoCloseable {
        @Override
        void close();
    }

    /** Other threads do not inherit it, so rights are checked on the request's own. */
    public static Caller current() {
        return CURRENT.get();
    }

    public Turn enter() {
        Caller before = current();
        CURRENT.set(this);
        return () -> CURRENT.set(before);
    }

    /** Whether they administer the server, and so may do everything. */
    public boolean administers() {
        return grants.admin().contains(Grants.EVERY);
    }

    public boolean may(Right right, String table) {
        return administers() || grants.give(right, Grants.matching(table));
    }

    public boolean mayRead(String table) {
        return may(Right.READ, table);
    }

    public boolean mayReadEverything() {
        return administers() || grants.give(Right.READ, Grants.EVERY::equals);
    }

    public boolean mayReadLookup(String lookup) {
        return mayReadEverything() || grants.lookups().stream().anyMatch(Grants.matching(lookup));
    }

    public boolean mayCancelQueryOf(Caller owner) {
        return administers() || id.equals(owner.id);
    }

    public void check(Right right, String table) {
        if (!may(right, table)) {
            throw lacks("the right [" + right.name().toLowerCase(Locale.ROOT) + "] on the table [" + table + "]");
        }
    }

    public void checkLookup(String lookup) {
        require(mayReadLookup(lookup), "the right to read the lookup [" + lookup + "]");
    }

    public void checkExternal() {
        require(administers() || grants.external(), "the right [external], to read files, URLs and Kafka topics");
    }

    public void checkWritesSomeTable() {
        require(grants.give(Right.WRITE, _ -> true), "the right [write] on any table");
    }

    public void checkReadsEverything() {
        require(mayReadEverything(), "the right [read] on all tables");
    }

    public void checkAdministers() {
        require(administers(), "the right [admin] on all tables");
    }

    /** What callers bring with them needs no right. An upload's id cannot be guessed. */
    public void checkSource(InputSourceSpec source) {
        switch (source) {
            case InputSourceSpec.Inline _, InputSourceSpec.Upload _ -> { }
            case InputSourceSpec.Druid stored -> {
                // Below a slash lie a rollup's stored parts, which hold more than the rollup shows.
                if (stored.table().contains("/")) {
                    checkReadsEverything();
                }
                check(Right.READ, stored.table());
            }
            case InputSourceSpec.Combining combining -> combining.delegates().forEach(this::checkSource);
            case InputSourceSpec.Local _, InputSourceSpec.S3 _, InputSourceSpec.Http _, InputSourceSpec.Hdfs _,
                    InputSourceSpec.Delta _ -> checkExternal();
        }
    }

    /** The same lookups, behind a check of this caller's rights on whichever thread asks for one. */
    public <T> Function<String, T> checkingLookups(Function<String, T> lookups) {
        return name -> {
            checkLookup(name);
            return lookups.apply(name);
        };
    }

    private void require(boolean allowed, String right) {
        if (!allowed) {
            throw lacks(right);
        }
    }

    private RowanException lacks(String right) {
        return new RowanException(RowanException.Category.FORBIDDEN, "User [" + name + "] does not have " + right);
    }
}
