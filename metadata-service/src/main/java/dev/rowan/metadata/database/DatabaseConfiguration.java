package dev.rowan.metadata.database;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.rowan.service.Settings;
import jakarta.persistence.EntityManagerFactory;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.hibernate.boot.model.naming.PhysicalNamingStrategySnakeCaseImpl;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/**
 * SQLite in the home folder, or PostgreSQL, with the same migrations and entities. Reads are single statements outside
 * any transaction, because on SQLite every transaction takes the write lock.
 */
@Configuration(proxyBeanMethods = false)
@EnableJpaRepositories(basePackages = DatabaseConfiguration.ENTITIES, enableDefaultTransactions = false)
class DatabaseConfiguration {
    static final String ENTITIES = "dev.rowan.metadata";
    static final String URL = "ROWAN_DATABASE_URL";
    static final String USER = "ROWAN_DATABASE_USER";
    static final String PASSWORD = "ROWAN_DATABASE_PASSWORD";

    private static final String SQLITE_OPTIONS =
            "?journal_mode=WAL&synchronous=FULL&foreign_keys=true&busy_timeout=10000&transaction_mode=IMMEDIATE";

    /** SQLite's codes for no memory, an I/O error and a full disk. */
    private static final Set<Integer> ROLLED_BACK = Set.of(7, 10, 13);

    @Bean
    HikariDataSource dataSource(Settings settings) {
        HikariDataSource pool = new HikariDataSource();
        pool.setMinimumIdle(2);
        if (settings.standalone() && settings.text(URL).isEmpty()) {
            pool.setJdbcUrl("jdbc:sqlite:" + settings.home().resolve("metadata.db").toUri() + SQLITE_OPTIONS);
            // After a full disk SQLite rolls back unknown to its driver, whose next transaction would then be none.
            pool.setExceptionOverride(new SQLExceptionOverride() {
                @java.lang.Override
                public Override adjudicate(SQLException failure) {
                    return ROLLED_BACK.contains(failure.getErrorCode()) ? Override.MUST_EVICT : Override.CONTINUE_EVICT;
                }
            });
        } else {
            pool.setJdbcUrl(settings.required(URL, "the database's address: jdbc:postgresql://host:port/name"));
            // A database that is down should be reported soon, and one that has gone silent at all.
            pool.setConnectionTimeout(Duration.ofSeconds(3).toMillis());
            pool.setValidationTimeout(Duration.ofSeconds(2).toMillis());
            pool.addDataSourceProperty("tcpKeepAlive", "true");
            // A replica that vanishes in the middle of a write holds the lock that all the others need.
            pool.setConnectionInitSql("set idle_in_transaction_session_timeout = '30s'");
            settings.text(USER).ifPresent(pool::setUsername);
            settings.text(PASSWORD).ifPresent(pool::setPassword);
        }
        return pool;
    }

    @Bean
    LocalContainerEntityManagerFactoryBean entityManagerFactory(DataSource dataSource) {
        Flyway.configure().dataSource(dataSource).load().migrate();
        LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
        factory.setDataSource(dataSource);
        factory.setPackagesToScan(ENTITIES);
        factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
        factory.setJpaPropertyMap(Map.of(
                "hibernate.physical_naming_strategy", new PhysicalNamingStrategySnakeCaseImpl(),
                "hibernate.xml_mapping_enabled", false,
                "hibernate.jdbc.batch_size", 200,
                "hibernate.order_inserts", true,
                "hibernate.order_updates", true));
        return factory;
    }

    @Bean
    JpaTransactionManager transactionManager(EntityManagerFactory factory) {
        return new JpaTransactionManager(factory);
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
