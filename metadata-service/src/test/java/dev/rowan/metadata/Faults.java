package dev.rowan.metadata;

import com.zaxxer.hikari.HikariDataSource;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Lets a test break its own thread's work at any call to the database, or just after a commit has gone through. */
@Primary
final class Faults extends DelegatingDataSource {
    private static final Class<?>[] CONNECTION = {Connection.class};
    private static final ThreadLocal<AtomicInteger> CALLS_LEFT = new ThreadLocal<>();

    Faults(HikariDataSource pool) {
        super(pool);
    }

    /** Returns whether the work was broken. */
    static boolean breakAt(int call, Runnable work) {
        AtomicInteger left = new AtomicInteger(call);
        CALLS_LEFT.set(left);
        try {
            work.run();
            return false;
        } catch (RuntimeException e) {
            if (left.get() > 0) {
                throw e;
            }
            return true;
        } finally {
            CALLS_LEFT.remove();
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection real = super.getConnection();
        return (Connection) Proxy.newProxyInstance(getClass().getClassLoader(), CONNECTION, (_, method, arguments) -> {
            boolean commits = method.getName().equals("commit");
            if (commits || method.getName().equals("prepareStatement")) {
                step(real);
            }
            try {
                Object result = method.invoke(real, arguments);
                if (commits) {
                    step(real);
                }
                return result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private static void step(Connection connection) throws SQLException {
        AtomicInteger left = CALLS_LEFT.get();
        if (left != null && left.decrementAndGet() == 0) {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
            throw new SQLException("The test broke the connection");
        }
    }
}
