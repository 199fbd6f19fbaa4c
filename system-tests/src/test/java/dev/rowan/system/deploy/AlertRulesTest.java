package dev.rowan.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.system.testing.Programs;
import java.util.List;
import org.junit.jupiter.api.Test;

class AlertRulesTest {
    @Test
    void promtoolPassesTheRulesAndTheyFireWhenTheyShould() {
        String promtool = Prometheus.program("promtool");
        String rules = Prometheus.RULES.toString();
        String cases = "system-tests/src/test/resources/deploy/alert-cases.yaml";

        assertThat(Programs.run(List.of(promtool, "check", "rules", rules)).orFail()).contains("SUCCESS");
        assertThat(Programs.run(List.of(promtool, "test", "rules", cases)).orFail()).contains("SUCCESS");
    }
}
