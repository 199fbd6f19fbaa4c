package dev.rowan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.Sales;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.remote.Service;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Avatica's own driver against a running Rowan, in both encodings. */
@Timeout(180)
@ParameterizedClass
@ValueSource(strings = {"avatica/", "avatica-protobuf/;serialization=protobuf"})
class JdbcTest {
    private static final int MANY = 100_000;

    @TempDir
    private static Path folder;
    private static RowanProcess process;
    private final String endpoint;
    private Connection connection;

    JdbcTest(String endpoint) {
        this.endpoint = endpoint;
    }

    @BeforeAll
    static void start() throws IOException {
        process = Rowans.standalone(folder);
        new Sales(process.client(), "sales").append(Sales.write(Rowans.input(folder).resolve("sales.csv"), MANY));
        process.client().sql("""
                INSERT INTO "it's_odd" SELECT TIME_PARSE(t) AS __time, s, n, CAST(d AS FLOAT) AS f, d,
                  STRING_TO_MV(tags, ',') AS tags
                FROM (VALUES ('2024-07-01T12:00:00.123Z', 'a', 1, 0.1, 'x,y'), ('2024-01-02', 'b', 2, 2.5, 'x'),
                  ('1969-12-31T23:00', NULL, NULL, NULL, NULL)) AS given (t, s, n, d, tags)
                PARTITIONED BY ALL""");
    }

    @AfterAll
    static void stop() {
        process.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        connection = connect("", Map.of());
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    private Connection connect(String options, Map<String, String> context) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(context);
        return DriverManager.getConnection(
                "jdbc:avatica:remote:url=" + process.client().address() + "/druid/v2/sql/" + endpoint + options,
                properties);
    }

    private static List<List<Object>> rows(ResultSet result) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        while (result.next()) {
            List<Object> row = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                Object value = result.getObject(column);
                row.add(value instanceof Array array ? array.toString() : value);
            }
            rows.add(row);
        }
        return rows;
    }

    private List<List<Object>> rows(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql));
        }
    }

    private static List<Object> column(ResultSet result, String name) throws SQLException {
        int at = result.findColumn(name) - 1;
        return rows(result).stream().map(row -> row.get(at)).toList();
    }

    @Test
    void eachTypeArrivesAsItsJavaClass() throws SQLException {
        assertThat(rows("""
                SELECT __time, CAST(__time AS DATE), s, n, d, n = 1, 7, tags, MV_TO_ARRAY(tags), ARRAY[n, NULL],
                  JSON_OBJECT(KEY 'k' VALUE n) FROM "it's_odd" ORDER BY __time DESC""")).containsExactly(
                List.of(Timestamp.valueOf("2024-07-01 12:00:00.123"), Date.valueOf("2024-07-01"), "a", 1L, 0.1, true, 7,
                        "[\"x\",\"y\"]", "[x, y]", "[1, null]", "{\"k\":1}"),
                List.of(Timestamp.valueOf("2024-01-02 00:00:00"), Date.valueOf("2024-01-02"), "b", 2L, 2.5, false, 7,
                        "x", "[x]", "[2, null]", "{\"k\":2}"),
                Arrays.asList(Timestamp.valueOf("1969-12-31 23:00:00"), Date.valueOf("1969-12-31"), null, null, null,
                        null, 7, null, null, "[null, null]", "{\"k\":null}"));
        assertThat(rows("SELECT CAST('Infinity' AS DOUBLE), ARRAY[ARRAY[1], ARRAY[2, 3]], ARRAY[1.5]"))
                .containsExactly(List.of(Double.POSITIVE_INFINITY, "[[1], [2,3]]", "[1.5]"));
        assertThat(rows("SELECT s FROM \"it's_odd\" WHERE 1 <> 1 LIMIT 0")).isEmpty();
    }

    @Test
    void anyTextAndNumberComesBackAsItWasBound() throws SQLException {
        Random random = new Random(7);
        int[] characters = "a'\"\\\n\t\0?%é€😀,[".codePoints().toArray();
        PreparedStatement echo = connection.prepareStatement("SELECT ?, ?, ?");
        for (int round = 0; round < 100; round++) {
            int[] picked = random.ints(random.nextInt(12), 0, characters.length).map(at -> characters[at]).toArray();
            List<Object> values = List.of(new String(picked, 0, picked.length), random.nextLong() >> random.nextInt(64),
                    Math.scalb(random.nextGaussian(), random.nextInt(-200, 200)));
            for (int at = 0; at < values.size(); at++) {
                echo.setObject(at + 1, values.get(at));
            }
            assertThat(rows(echo.executeQuery())).containsExactly(values);
        }
    }

    @Test
    void timesAreReadAndShownInTheConnectionsZone() throws SQLException {
        try (Connection zoned = connect("", Map.of("sqlTimeZone", "America/New_York"))) {
            PreparedStatement query = zoned.prepareStatement(
                    "SELECT __time FROM \"it's_odd\" WHERE __time = ? OR CAST(__time AS DATE) = ?");
            query.setTimestamp(1, Timestamp.valueOf("2024-07-01 08:00:00.123"));
            query.setDate(2, Date.valueOf("2024-01-01"));

            assertThat(column(query.executeQuery(), "__time")).containsExactlyInAnyOrder(
                    Timestamp.valueOf("2024-07-01 08:00:00.123"), Timestamp.valueOf("2024-01-01 19:00:00"));
        }
    }

    @Test
    void aPreparedStatementKnowsItsColumnsAndParameters() throws SQLException {
        PreparedStatement query = connection.prepareStatement("""
                SELECT n + ? AS more FROM "it's_odd"
                WHERE __time >= ? AND s IN (?, 'z') AND f = ? AND SCALAR_IN_ARRAY(n, ?) AND d < ? LIMIT ?""");
        ParameterMetaData parameters = query.getParameterMetaData();
        List<String> types = new ArrayList<>();
        for (int at = 1; at <= parameters.getParameterCount(); at++) {
            types.add(parameters.getParameterTypeName(at));
        }
        ResultSetMetaData columns = query.getMetaData();

        assertThat(types).containsExactly("BIGINT", "TIMESTAMP", "VARCHAR", "FLOAT", "OTHER", "DOUBLE", "INTEGER");
        assertThat(columns.getColumnLabel(1) + " " + columns.getColumnTypeName(1)).isEqualTo("more BIGINT");
        assertThatThrownBy(query::executeQuery).hasMessageContaining("No value is bound for parameter [1]");
        query.setInt(1, 10);
        query.setString(2, "2024-01-02 00:00:00.000");
        query.setString(3, "a");
        query.setFloat(4, 0.1f);
        query.setArray(5, connection.createArrayOf("BIGINT", new Object[] {1L, 2L}));
        query.setBigDecimal(6, new BigDecimal("0.25"));
        query.setShort(7, (short) 5);
        assertThat(column(query.executeQuery(), "more")).containsExactly(11L);
        query.setNull(3, Types.VARCHAR);
        assertThat(rows(query.executeQuery())).isEmpty();
    }

    @Test
    void metadataListsTablesAndColumnsByPattern() throws SQLException {
        DatabaseMetaData about = connection.getMetaData();

        assertThat(column(about.getCatalogs(), "TABLE_CAT")).containsExactly("druid");
        assertThat(column(about.getSchemas("druid", "%s"), "TABLE_SCHEM")).containsExactly("sys");
        assertThat(column(about.getTableTypes(), "TABLE_TYPE")).containsExactly("SYSTEM_TABLE", "TABLE");
        assertThat(column(about.getTables(null, null, "it's\\_%", new String[] {"TABLE", "VIEW"}), "TABLE_NAME"))
                .containsExactly("it's_odd");
        assertThat(column(about.getTables(null, "sys", "segments", null), "TABLE_TYPE"))
                .containsExactly("SYSTEM_TABLE");
        assertThat(rows(about.getTables("other", null, null, null))).isEmpty();
        assertThat(rows(about.getTables(null, null, "' OR ''='", null))).isEmpty();
        assertThat(column(about.getColumns(null, "druid", "it_s_odd", null), "TYPE_NAME"))
                .containsExactly("TIMESTAMP", "VARCHAR", "BIGINT", "FLOAT", "DOUBLE", "VARCHAR");
        assertThat(column(about.getTypeInfo(), "DATA_TYPE")).contains(Types.BIGINT, Types.TIMESTAMP);
    }

    @Test
    void largeResultsArriveWholeAndInOrderAlsoSideBySide() throws SQLException {
        String sql = "SELECT ROW_NUMBER() OVER (ORDER BY __time) AS n, shop, __time FROM sales ORDER BY 1";
        Statement limited = connection.createStatement();
        limited.setMaxRows(MANY / 2);
        ResultSet half = limited.executeQuery(sql);
        ResultSet whole = connection.prepareStatement(sql).executeQuery();

        assertThat(column(whole, "n")).isEqualTo(LongStream.rangeClosed(1, MANY).boxed().toList());
        assertThat(column(half, "n")).isEqualTo(LongStream.rangeClosed(1, MANY / 2).boxed().toList());
    }

    @Test
    void aResultThatFailsOrIsLostMidwayNeverSeemsWhole() throws SQLException {
        ResultSet failing = connection.createStatement().executeQuery("""
                SELECT n, REPEAT('x', 100), 1 / (n - 90000)
                FROM (SELECT ROW_NUMBER() OVER (ORDER BY __time) AS n FROM sales)""");
        assertThatThrownBy(() -> rows(failing)).hasMessageContaining("zero");

        try (Connection reconnecting = connect(";transparent_reconnection=true", Map.of())) {
            ResultSet lost = reconnecting.createStatement().executeQuery("SELECT *, REPEAT('x', 100) FROM sales");
            forget(reconnecting);
            assertThatThrownBy(() -> rows(lost)).hasMessageContaining("Run the query again");
        }
    }

    @Test
    void afterALostConnectionQueriesGoOnButNoWriteRunsTwice() throws SQLException {
        try (Connection reconnecting = connect(";transparent_reconnection=true", Map.of())) {
            PreparedStatement count = reconnecting.prepareStatement("SELECT COUNT(*) AS n FROM sales");
            Statement earlier = reconnecting.createStatement();
            forget(reconnecting);

            assertThat(column(count.executeQuery(), "n")).containsExactly((long) MANY);
            assertThatThrownBy(() -> earlier.execute("DELETE FROM sales WHERE amount > 0"))
                    .hasMessageContaining("may have run already");
        }
    }

    /** Makes the server lose the connection, as a restart does. */
    private static void forget(Connection connection) throws SQLException {
        AvaticaConnection avatica = connection.unwrap(AvaticaConnection.class);
        avatica.getService().apply(new Service.CloseConnectionRequest(avatica.id));
    }

    @Test
    void closedStatementsGiveTheirResultsBack() throws SQLException {
        for (int round = 0; round < 110; round++) {
            try (Statement statement = connection.createStatement()) {
                assertThat(statement.executeQuery("SELECT REPEAT(shop, 1000) FROM sales").next()).isTrue();
            }
        }
    }

    @Test
    void aWriteGivesItsCountAndIsRefusedInATransaction() throws SQLException {
        String table = "written_" + endpoint.length();
        PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO " + table + " SELECT __time, n FROM \"it's_odd\" WHERE n >= ? PARTITIONED BY ALL");
        insert.setInt(1, 1);
        Statement statement = connection.createStatement();

        assertThat(insert.executeUpdate()).isEqualTo(2);
        assertThat(statement.executeUpdate("UPDATE " + table + " SET n = 5 WHERE n = 2")).isEqualTo(1);
        assertThat(column(statement.executeQuery("SET dryRun = TRUE; DELETE FROM " + table + " WHERE n > 0"),
                "processed")).containsExactly(2L);
        connection.setReadOnly(true);
        assertThatThrownBy(() -> statement.execute("DROP TABLE " + table)).hasMessageContaining("read-only");
        connection.setReadOnly(false);
        connection.setAutoCommit(false);
        assertThatThrownBy(() -> statement.execute("DROP TABLE " + table)).hasMessageContaining("auto-commit");
        assertThatThrownBy(insert::executeUpdate).hasMessageContaining("auto-commit");
        connection.rollback();
        connection.commit();
        assertThat(rows("SELECT SUM(n) FROM " + table)).containsExactly(List.of(6L));
    }

    @Test
    void aMistakeIsToldWithItsPlace() {
        assertThatThrownBy(() -> connection.prepareStatement("SELECT nope FROM sales"))
                .hasStackTraceContaining("Column 'nope' not found");
        assertThatThrownBy(() -> rows("SELECT\n nope FROM sales")).isInstanceOfSatisfying(SQLException.class, error -> {
            assertThat(error.getSQLState()).isEqualTo("42000");
            assertThat(error.getMessage()).contains("line [2], column [2]");
        });
    }
}
