package dev.rowan.system.differential;

import dev.rowan.engine.type.JsonValues;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The same tables in DuckDB, in memory. It uses only the extensions that are built into its driver. */
final class DuckDatabase implements AutoCloseable {
    private final Connection connection;

    DuckDatabase(List<RandomTable> tables, String timeZone) throws SQLException {
        Properties settings = new Properties();
        settings.put("autoinstall_known_extensions", "false");
        settings.put("autoload_known_extensions", "false");
        settings.put("threads", "1");
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET TimeZone = " + Values.quote(timeZone));
            for (RandomTable table : tables) {
                statement.execute("CREATE TABLE %s (%s)"
                        .formatted(
                                table.name(),
                                RandomTable.COLUMNS.stream()
                                        .map(column -> column.name() + " "
                                                + column.kind().duckType())
                                        .collect(Collectors.joining(", "))));
                insert(table);
            }
        }
    }

    void insert(RandomTable table) throws SQLException {
        execute("INSERT INTO %s VALUES %s".formatted(
                table.name(), table.rows().stream().map(DuckDatabase::row).collect(Collectors.joining(", "))));
    }

    /** Gives the number of rows changed. */
    int execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }

    private static String row(List<Object> cells) {
        return IntStream.range(0, cells.size())
                .mapToObj(column -> switch (cells.get(column)) {
                    case null -> "NULL";
                    case Long time
                    when column == 0 -> Values.quote(Instant.ofEpochMilli(time).toString());
                    case String text -> Values.quote(text);
                    case Map<?, ?> json -> Values.quote(JsonValues.write(json));
                    case List<?> items ->
                        items.stream()
                                .map(item -> item instanceof String text ? Values.quote(text) : item)
                                .toList()
                                .toString();
                    case Object other -> other.toString();
                })
                .collect(Collectors.joining(", ", "(", ")"));
    }

    List<List<Object>> answer(Queries.Query query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(query.sql().duck())) {
            List<List<Object>> rows = new ArrayList<>();
            while (results.next()) {
                List<Object> row = new ArrayList<>();
                for (Kind kind : query.kinds()) {
                    row.add(
                            switch (results.getObject(row.size() + 1)) {
                                case OffsetDateTime time -> time.toInstant().toEpochMilli();
                                case Number number ->
                                    kind == Kind.REAL ? (Object) number.doubleValue() : (Object) number.longValue();
                                case Object other -> other;
                                case null -> null;
                            });
                }
                rows.add(row);
            }
            return rows;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
