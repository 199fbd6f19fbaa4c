package dev.rowan.query.jdbc;

import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.security.Gate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JDBC connections that were opened on this node, and who may use each. */
final class Connections {
    /** Pools keep connections for hours without a word, so none expires: a user's least used gives way to a new one. */
    static final int MAX_FOR_USER = 2000;
    private static final int MAX_PROPERTY_CHARACTERS = 16 << 10;

    /** That of a UUID's digits. */
    private static final int MIN_SECRET_ID_LENGTH = 32;

    private final @Nullable Gate gate;
    private final SequencedMap<String, JdbcConnection> open = new LinkedHashMap<>();

    static final class Unknown extends RuntimeException {
        private final String id;

        Unknown(String id) {
            super(null, null, false, false);
            this.id = id;
        }

        String id() {
            return id;
        }
    }

    static final class NeedsCredentials extends RuntimeException {
        NeedsCredentials() {
            super(null, null, false, false);
        }
    }

    /** A connection, and the rights that its user has now. */
    record Use(JdbcConnection connection, Caller caller) {}

    /** @param gate null if the server asks for no credentials */
    Connections(@Nullable Gate gate) {
        this.gate = gate;
    }

    /** Every property but the user and the password becomes the context of the connection's queries. */
    void open(String id, Map<String, String> properties) {
        if (id.length() + properties.toString().length() > MAX_PROPERTY_CHARACTERS) {
            throw RowanException.invalid(
                    "A connection's properties may have at most %d characters", MAX_PROPERTY_CHARACTERS);
        }
        Map<String, @Nullable Object> context = new HashMap<>(properties);
        String user = Objects.toString(context.remove("user"), "");
        String password = Objects.toString(context.remove("password"), "");
        Gate asking = gate;
        Supplier<Caller> login = asking == null || user.isEmpty() ? null : () -> asking.signIn(user, password);
        if (login != null && id.length() < MIN_SECRET_ID_LENGTH) {
            throw RowanException.invalid("The [connectionId] stands for the password from here on, so it must be "
                    + "random and have at least %d characters", MIN_SECRET_ID_LENGTH);
        }
        add(new JdbcConnection(id, callerOf(login).id(), login, context));
    }

    private synchronized void add(JdbcConnection connection) {
        JdbcConnection before = open.get(connection.id());
        if (before != null) {
            checkOwner(before, connection.owner());
            close(before);
        }
        List<JdbcConnection> own =
                open.values().stream().filter(other -> other.owner().equals(connection.owner())).toList();
        if (own.size() >= MAX_FOR_USER) {
            close(own.getFirst());
        }
        open.put(connection.id(), connection);
    }

    /** A password is checked at each call, so a change of it, or of the user's rights, holds at once. */
    Use use(@Nullable String id) {
        JdbcConnection connection = find(requireId(id));
        Caller caller = callerOf(connection.login());
        checkOwner(connection, caller.id());
        return new Use(connection, caller);
    }

    static String requireId(@Nullable String id) {
        if (id == null) {
            throw RowanException.invalid("The request needs a [connectionId]");
        }
        return id;
    }

    private synchronized JdbcConnection find(String id) {
        JdbcConnection connection = open.get(id);
        if (connection == null) {
            throw new Unknown(id);
        }
        open.putLast(id, connection);
        return connection;
    }

    private Caller callerOf(@Nullable Supplier<Caller> login) {
        Caller caller = login == null ? Caller.current() : login.get();
        if (gate != null && caller.name() == null) {
            throw new NeedsCredentials();
        }
        return caller;
    }

    private static void checkOwner(JdbcConnection connection, String user) {
        if (!connection.owner().equals(user)) {
            throw new RowanException(RowanException.Category.FORBIDDEN, "This connection is another user's");
        }
    }

    synchronized void close(JdbcConnection connection) {
        open.remove(connection.id(), connection);
        connection.close();
    }
}
