package dev.rowan.contracts.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class IndexSpecTest {
    private static final String SPEC = """
            {"type": "index_parallel", "spec": {
              "dataSchema": {"dataSource": "sales", "timestampSpec": {"column": "ts"},
                "dimensionsSpec": {"dimensions": ["city", {"type": "long", "name": "amount"}]}},
              "ioConfig": {"inputSource": {"type": "inline", "data": "x"}, "inputFormat": {"type": "json"}},
              "tuningConfig": {"maxRowsInMemory": 10, "maxNumConcurrentSubTasks": 4}}}
            """;

    private static IndexSpec with(String objectPath, String key, String value) {
        JsonMapper json = JsonMapper.shared();
        JsonNode task = json.readTree(SPEC);
        ((ObjectNode) task.at("/spec" + objectPath)).set(key, json.readTree(value.replace('\'', '"')));
        return IndexSpec.parse(task);
    }

    @Test
    void hasDruidsDefaultsButToleratesNoUnreadableRow() {
        IndexSpec spec = with("/ioConfig", "dropExisting", "null");

        assertThat(spec.mode()).isEqualTo(IndexSpec.Mode.OVERWRITE);
        assertThat(spec.maxParseExceptions()).isZero();
        assertThat(spec.schema().granularity().rollup()).isTrue();
        assertThat(spec.schema().timestamp()).isEqualTo(new DataSchema.Timestamp("ts", "auto", null));
        assertThat(spec.schema().dimensions().declared())
                .containsExactly(new Dimension("city", DataType.STRING), new Dimension("amount", DataType.LONG));
        assertThat(spec.partitioning())
                .isEqualTo(new Partitioning(Partitioning.Kind.DYNAMIC, 5_000_000, 0, List.of(), false));
    }

    @Test
    void readsHashedPartitioningInItsOlderPlaceToo() {
        Partitioning expected = new Partitioning(Partitioning.Kind.HASHED, 5_000_000, 3, List.of(), true);

        assertThat(with("/tuningConfig", "partitionsSpec", "{'type': 'hashed', 'numShards': 3}").partitioning())
                .isEqualTo(expected);
        assertThat(with("/tuningConfig", "numShards", "3").partitioning()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /ioConfig | appendToExisiting | true | [spec.ioConfig.appendToExisiting]. Did you mean [appendToExisting]?
            /ioConfig | appendToExisting | 'yes' | [spec.ioConfig.appendToExisting] cannot be [yes]
            /ioConfig | dropExisting | true | needs granularitySpec.intervals
            /ioConfig | inputSource | {'type': 'local'} | [spec.ioConfig.inputSource.files] or baseDir
            /ioConfig | inputFormat | {'type': 'csv'} | unless findColumnsFromHeader
            /ioConfig | inputFormat | [] | [spec.ioConfig.inputFormat] must be a JSON object
            /dataSchema | dataSource | '../sales' | [spec.dataSchema.dataSource] must
            /dataSchema | dataSource | null | [spec.dataSchema.dataSource] is required
            /dataSchema | metricsSpec | [{'type': 'count', 'name': 'city'}] | a second column named [city]
            /dataSchema | metricsSpec | [{'type': 'count', 'name': '__time_of:x'}] | reserved name
            /dataSchema | transformSpec | {'filter': {'fields': [{'valeu': 1}]}} | [0].valeu]. Did you mean [value]
            /dataSchema/timestampSpec | format | 'yyyy-bb' | [spec.dataSchema.timestampSpec.format] cannot be read
            /dataSchema/timestampSpec | missingValue | 'soon' | timestampSpec.missingValue] cannot be read
            /dataSchema/dimensionsSpec | dimensions | [{'type': 'lnog', 'name': 'a'}] | [0].type] cannot be [lnog]
            /tuningConfig | maxParseExceptions | 1.5 | must be a whole number of at least 0
            /tuningConfig | partitionsSpec | {'partitionDimensions': ['town']} | [town], which is not a dimension
            """)
    void refusesAMistakeByName(String objectPath, String key, String value, String message) {
        assertThatThrownBy(() -> with(objectPath, key, value))
                .isInstanceOf(RowanException.class)
                .hasMessageContaining(message);
    }
}
