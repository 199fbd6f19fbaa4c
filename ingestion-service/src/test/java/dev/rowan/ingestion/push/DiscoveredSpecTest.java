package dev.rowan.ingestion.push;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.SupervisorSpec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DiscoveredSpecTest {
    private static DataSchema.Timestamp timeOf(String event, SegmentSchema... stored) {
        JsonNode first = JsonMapper.shared().readTree(event.replace('\'', '"'));
        return SupervisorSpec.parse(DiscoveredSpec.of("t", first, List.of(stored))).schema().timestamp();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {'timestamp': '2025-01-01T00:00:00Z', 'ts': 1} | timestamp   | auto
            {'timestamp': 5}                               | timestamp   | auto
            {'ts': 1735689600.5}                           | ts          | posix
            {'time': '1735689600000'}                      | time        | auto
            {'time': 1735689600000000}                     | time        | micro
            {'time': 1735689600000000000}                  | time        | nano
            {'time': 250, 'created_at': '2025-01-01'}      | created_at  | auto
            {'time': 'noon'}                               | __pushed_at | millis
            """)
    void theTimeIsFoundByItsNameAndItsUnitByItsSize(String event, String column, String format) {
        assertThat(timeOf(event)).isEqualTo(new DataSchema.Timestamp(column, format, null));
    }

    @Test
    void aTableThatExistsKeepsItsOwnTimeColumn() {
        SegmentSchema stored =
                new SegmentSchema(List.of(), Map.of(), "NONE", false, Map.of("column", "day", "format", "dd/MM/yyyy"));

        assertThat(timeOf("{'day': '02/01/2025', 'ts': 1735689600}", stored).format()).isEqualTo("dd/MM/yyyy");
    }

    @Test
    void whatCannotBeGuessedIsAskedFor() {
        SegmentSchema metrics = new SegmentSchema(List.of(), Map.of("n", Map.of()), "HOUR", true, Map.of());

        assertThatThrownBy(() -> timeOf("{'timestamp': 'noon'}")).hasMessageContaining("[timestamp]", "[push]");
        assertThatThrownBy(() -> timeOf("{'timestamp': 1}", metrics)).hasMessageContaining("holds metrics");
    }
}
