package dev.rowan.benchmarks.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** DuckDB in this process. It also generates the input, and its answers are the reference. */
final class DuckDb implements Contender {
    private final Connection connection;
    private final Path folder;

    DuckDb(Path folder) throws SQLException {
        this.folder = folder;
        this.connection = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("duck.db"));
        rows("SET autoinstall_known_extensions = false; SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
    }

    InputFile generate(Workload.Table table, long rows, long seed) throws SQLException, IOException {
        return generate(table, rows, seed, table.name() + "." + table.format(), "");
    }

    InputFile generateParquet(Workload.Table table, long rows, long groupRows) throws SQLException, IOException {
        return generate(new Workload.Table(table.name(), "parquet", table.granularity(), table.generator()), rows, 1,
                "%s-%d-by-%d.parquet".formatted(table.name(), rows, groupRows), ", ROW_GROUP_SIZE " + groupRows);
    }

    private InputFile generate(Workload.Table table, long rows, long seed, String fileName, String options)
            throws SQLException, IOException {
        UnaryOperator<String> sized = sql -> sql.replace("{rows}", "" + rows).replace("{seed}", "" + seed);
        rows(sized.apply(Workload.resource("workloads/macros.sql")));
        String generator = sized.apply(table.generator());
        Path path = folder.resolve(fileName);
        if (!Files.exists(path)) {
            Path partial = folder.resolve("partial");
            rows("COPY (%s) TO %s (FORMAT %s%s)".formatted(generator, quoted(partial), table.format(), options));
            Files.move(partial, path);
        }
        Map<String, String> columns = new LinkedHashMap<>();
        rows("DESCRIBE " + generator).stream().skip(1)
                .forEach(column -> columns.put(String.valueOf(column.get(0)), String.valueOf(column.get(1))));
        return new InputFile(table, path, columns);
    }

    static String quoted(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    @Override
    public String name() {
        return "DuckDB";
    }

    @Override
    public void load(InputFile input) throws SQLException {
        StringBuilder types = new StringBuilder("ts: 'BIGINT'");
        input.columns().forEach((name, type) -> types.append(", %s: '%s'".formatted(name, type)));
        String format = input.table().format();
        String file = "read_%s(%s%s)"
                .formatted(format, quoted(input.path()), format.equals("parquet") ? "" : ", columns = {" + types + "}");
        create(input.table().name(), "SELECT epoch_ms(ts) AS __time, * EXCLUDE ts FROM " + file);
    }

    /** Returns once the table is durable. */
    void create(String table, String query) throws SQLException {
        rows("CREATE OR REPLACE TABLE " + table + " AS " + query);
        rows("CHECKPOINT");
    }

    @Override
    public boolean canRun(Workload.Query query) {
        return true;
    }

    @Override
    public Supplier<List<List<@Nullable Object>>> run(Workload.Query query, long seed) throws SQLException {
        List<List<@Nullable Object>> rows = rows(Workload.draw(query.duckDbText(), seed));
        return () -> rows;
    }

    private List<List<@Nullable Object>> rows(String sql) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                int width = result.getMetaData().getColumnCount();
                while (result.next()) {
                    List<@Nullable Object> row = new ArrayList<>(width);
                    for (int column = 1; column <= width; column++) {
                        row.add(result.getObject(column));
                    }
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
