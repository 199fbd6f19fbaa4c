package dev.rowan.query.jdbc;

import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** What a node keeps of one JDBC connection. A statement costs nothing until it has a result that is partly read. */
final class JdbcConnection {
    private final String id;
    private final String owner;
    private final @Nullable Supplier<Caller> login;
    private final Map<String, @Nullable Object> context;
    private final Map<Integer, Cursor> cursors = new ConcurrentHashMap<>();
    /** Random, so that the statements of a connection that was lost and opened again are not taken for this one's. */
    private final int firstStatement = ThreadLocalRandom.current().nextInt(1, 1 << 30);
    private final AtomicInteger nextStatement = new AtomicInteger(firstStatement);
    private final ConnectionPropertiesImpl properties =
            new ConnectionPropertiesImpl(true, false, java.sql.Connection.TRANSACTION_NONE, null, null);

    /** @param login checks the password that the connection was opened with; null if each request has its own */
    JdbcConnection(String id, String owner, @Nullable Supplier<Caller> login, Map<String, @Nullable Object> context) {
        this.id = id;
        this.owner = owner;
        this.login = login;
        this.context = context;
    }

    String id() {
        return id;
    }

    String owner() {
        return owner;
    }

    @Nullable Supplier<Caller> login() {
        return login;
    }

    Map<String, @Nullable Object> context() {
        return context;
    }

    int newStatement() {
        return nextStatement.getAndIncrement();
    }

    /** The answer is not dirty, or the driver would send it back before each statement. */
    synchronized Meta.ConnectionProperties sync(Meta.@Nullable ConnectionProperties changes) {
        if (changes != null) {
            properties.merge(changes);
        }
        return new ConnectionPropertiesImpl().merge(properties).setDirty(false);
    }

    synchronized void checkMayWrite(int statement) {
        if (statement < firstStatement || statement >= nextStatement.get()) {
            // The driver sends a request again by itself when it gets no answer.
            throw new RowanException(RowanException.Category.CONFLICT, "The connection was lost since this statement "
                    + "was created, so it may have run already. Look in sys.tasks, then run it as a new statement");
        }
        if (properties.isReadOnly()) {
            throw RowanException.invalid("This connection is read-only");
        }
        if (!properties.isAutoCommit()) {
            throw RowanException.invalid("Each statement commits by itself, so turn auto-commit on to write");
        }
    }

    /** Closes the statement's earlier result. */
    void hold(int statement, Cursor cursor) {
        Optional.ofNullable(cursors.put(statement, cursor)).ifPresent(Cursor::close);
    }

    /** A driver would take a result that is reported missing for one that has ended, so that is an error instead. */
    byte[] take(int statement, long offset) throws InterruptedException {
        Cursor cursor = cursors.get(statement);
        if (cursor == null) {
            throw lostResult();
        }
        boolean open = false;
        try {
            Cursor.Part part = cursor.take(offset);
            open = !part.done();
            return part.reply();
        } finally {
            if (!open && cursors.remove(statement, cursor)) {
                cursor.close();
            }
        }
    }

    static RowanException lostResult() {
        return new RowanException(
                RowanException.Category.NOT_FOUND, "The rest of this result is gone. Run the query again");
    }

    void closeStatement(int statement) {
        Optional.ofNullable(cursors.remove(statement)).ifPresent(Cursor::close);
    }

    void close() {
        cursors.keySet().forEach(this::closeStatement);
    }
}
