package dev.rowan.ingestion.compaction;

import dev.rowan.service.Chore;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class CompactionConfiguration {
    private static final Duration PERIOD = Duration.ofSeconds(1);

    @Bean
    Chore compactionRounds(AutoCompaction compaction) {
        return new Chore("compaction", PERIOD, compaction::queueTasks);
    }
}
