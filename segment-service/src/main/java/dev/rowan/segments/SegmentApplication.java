package dev.rowan.segments;

import dev.rowan.contracts.node.Role;
import dev.rowan.service.Services;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** The segment service: runs tasks, and publishes, caches and scans segments. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
public class SegmentApplication {
    public static void main(String[] arguments) {
        Services.run(Role.SEGMENT, SegmentApplication.class);
    }
}
