package dev.rowan.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHistory;
import dev.rowan.contracts.node.Role;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.metadata.correction.Undo;
import dev.rowan.metadata.database.Columns;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Home;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A catalog from before versions kept their state. */
class UpgradeTest {
    @Test
    void itsHistoryCanBeReadAndUndone(@TempDir Path home) {
        DataSource old = new DriverManagerDataSource("jdbc:sqlite:" + home.resolve("metadata.db"));
        Flyway.configure().dataSource(old).target("2").load().migrate();
        JdbcTemplate sql = new JdbcTemplate(old);
        long now = System.currentTimeMillis();
        sql.update("update counters set revision = 2");
        sql.update("insert into table_head values ('t', 2, '{\"s\": 1}', true)");
        sql.update("insert into table_commit values (1, 't', 'load', ?, '[]', 10)", now);
        sql.update("insert into table_commit values (2, 't', 'fix', ?, '[{\"start\": 0, \"end\": 10}]', 7)", now + 1);
        sql.update("insert into stored_schema values ('s', ?)", """
                {"fields": %s, "aggregators": {}, "queryGranularity": "HOUR", "rollup": false, "timestampSpec": {}}"""
                .formatted(Columns.toJson(MetadataFixture.LONGS.fields())));
        String entry = "insert into segment_entry values"
                + " (?, 't', ?, 'key', 's', 0, 10, '[{\"start\": 0, \"end\": 10}]', 0, 9, ?, 1, ?, 0, 0, ?, ?, '[]')";
        sql.update(entry, "a@1", "a", 10, 1, 1, 2);
        sql.update(entry, "b@2", "b", 7, 2, 2, Long.MAX_VALUE);
        Settings settings = Settings.of(EnumSet.allOf(Role.class), Map.of(
                Settings.HOME, home.toString(), Settings.PORT, FreePorts.find(1).getFirst().toString()));

        try (var service = Services.start(settings, Home.lock(home), MetadataApplication.class)) {
            CatalogApi catalog = service.getBean(CatalogApi.class);
            assertThat(catalog.table("t", 2).table().fields()).isEqualTo(MetadataFixture.LONGS.fields());
            service.getBean(Undo.class).attempt("t", 2);

            assertThat(catalog.table("t", 3).table().segments()).extracting(SegmentRef::id).containsExactly("a");
            assertThat(service.getBean(CatalogHistory.class).commits())
                    .extracting(commit -> commit.kind() + " " + commit.rowsBefore() + " " + commit.rowsAfter())
                    .containsExactly("UNDO 7 10", "REPLACE 10 7", "APPEND 0 10");
        }
    }
}
