package dev.rowan.metadata.upkeep;

import dev.rowan.service.Chore;
import dev.rowan.service.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Every replica does the upkeep. Each step is a transaction that is harmless to repeat. */
@Configuration(proxyBeanMethods = false)
class UpkeepConfiguration {
    @Bean
    Chore catalogUpkeep(Expiry expiry, History history, Settings settings) {
        return new Chore("upkeep", settings.upkeepPeriod(), () -> {
            expiry.run();
            history.trim();
        });
    }
}
