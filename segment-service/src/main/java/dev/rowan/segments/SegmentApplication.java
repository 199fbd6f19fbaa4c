package dev.rowan.segments;

import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.contracts.node.Role;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** The segment service: runs tasks, and publishes, caches and scans segments. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
public class SegmentApplication {
    public static void main(String[] arguments) {
        Services.run(Role.SEGMENT, SegmentApplication.class);
    }

    @Bean
    InputSources inputSources(Settings settings) {
        return new InputSources(settings.inputRoots());
    }

    @Bean
    DeepStorage deepStorage(Settings settings) {
        return new FolderStorage(settings.deepStorage());
    }
}
