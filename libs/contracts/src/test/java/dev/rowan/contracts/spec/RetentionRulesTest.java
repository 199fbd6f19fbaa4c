package dev.rowan.contracts.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class RetentionRulesTest {
    private static final long NOW = Instants.parse("2026-06-10T12:00");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type": "dropBeforeByPeriod", "period": "P7D"}                                          | 01 02
            {"type": "loadByPeriod", "period": "P7D"}, {"type": "dropForever"}                       | 01 02
            {"type": "loadByPeriod", "period": "P7D", "includeFuture": false}, {"type": "dropForever"} | 01 02 11
            {"type": "dropByPeriod", "period": "P2D"}                                                | 09 10 11
            {"type": "dropByPeriod", "period": "P2D", "includeFuture": false}                        | 09
            {"type": "dropByInterval", "interval": "2026-06-01T01/2026-06-04"}                       | 02 03
            {"type": "loadForever"}, {"type": "dropForever"}                                         | ''
            """)
    void theFirstRuleThatAppliesDecidesForAWholeChunk(String json, String dropped) {
        RetentionRules rules = RetentionRules.parse(JsonMapper.shared().readTree("[" + json + "]"), NOW);

        assertThat(Stream.of("01", "02", "03", "09", "10", "11").filter(day -> {
            Interval chunk = Intervals.parse("2026-06-" + day + "/P1D");
            return rules.drops(chunk) && chunk.overlapsAny(rules.droppedTime());
        }).collect(Collectors.joining(" "))).isEqualTo(dropped);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                   | must be a list
            [{"type": "dropForever", "period": "P1D"}]           | rules[0].period
            [{"type": "dropBeforeByPeriod", "period": "P-1D"}]   | must not be negative
            [{"type": "dropAll"}]                                | dropAll
            """)
    void aRuleThatMayNotMeanWhatItSaysIsRefused(String json, String complaint) {
        assertThatThrownBy(() -> RetentionRules.parse(JsonMapper.shared().readTree(json), NOW))
                .hasMessageContaining(complaint);
    }
}
