package dev.rowan.connectors.parquet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has DuckDB write Parquet, as a writer that shares no code with the reader. */
public final class DuckFiles {
    private DuckFiles() {}

    /** Returns the number of rows. */
    public static long write(Path file, String query, String... options) {
        Properties settings = new Properties();
        settings.put("autoinstall_known_extensions", "false");
        settings.put("threads", "1");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = duck.createStatement()) {
            Files.createDirectories(file.getParent());
            return statement.executeUpdate("COPY (%s) TO '%s' (FORMAT parquet%s)".formatted(query, file,
                    Stream.of(options).map(option -> ", " + option).collect(Collectors.joining())));
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
