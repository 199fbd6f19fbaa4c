package dev.rowan.service;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.service.monitor.ManagementPort;
import dev.rowan.service.security.ServiceAccess;
import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Druid's status paths, which every service answers. */
@RestController
public final class StatusController implements ApplicationRunner {
    /** The release of Druid whose API Rowan speaks. Clients choose their dialect by it. */
    public static final String DRUID_VERSION = "33.0.0";

    private static final Logger LOG = LoggerFactory.getLogger(StatusController.class);

    private final Settings settings;
    private final ObjectProvider<WarmUp> warmUps;
    private final Readiness readiness;
    private final ManagementPort management;
    private final Node self;
    private final URI address;

    StatusController(
            Settings settings,
            ObjectProvider<WarmUp> warmUps,
            Readiness readiness,
            ManagementPort management,
            LiveNodes nodes,
            ServiceAccess access) {
        this.readiness = readiness;
        this.management = management;
        this.self = nodes.self();
        this.address = access.secure(self.uri());
        this.settings = settings;
        this.warmUps = warmUps;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        Executor threadEach = work -> Thread.ofPlatform().daemon().name("rowan-warm-up").start(work);
        warmUps.stream()
                .map(warmUp -> CompletableFuture.runAsync(warmUp::warmUp, threadEach))
                .toList()
                .forEach(CompletableFuture::join);
        readiness.started();
        LOG.info("Rowan ({}) is ready at {}, with its metrics on port {} and its data in {}",
                settings.serviceName(), address, management.port(), settings.home());
    }

    @GetMapping("/status")
    ProcessStatus status() {
        return ProcessStatus.measure();
    }

    @GetMapping("/status/health")
    ResponseEntity<Boolean> health() {
        return readiness.isReady()
                ? ResponseEntity.ok(true)
                : ResponseEntity.status(HttpStatus.SERVICE_UNAVAILABLE).body(false);
    }

    @GetMapping("/status/selfDiscovered/status")
    Map<String, Boolean> selfDiscovered() {
        return Map.of("selfDiscovered", readiness.isReady());
    }

    @GetMapping("/druid/broker/v1/loadstatus")
    Map<String, Boolean> loadStatus() {
        return Map.of("inventoryInitialized", readiness.isReady());
    }

    @GetMapping("/status/properties")
    Map<String, String> properties() {
        Role face = settings.standalone() ? Role.QUERY : settings.roles().iterator().next();
        return new TreeMap<>(Map.of(
                "druid.service", "druid/" + face.druidName(),
                "druid.host", self.host(),
                "druid.plaintextPort", String.valueOf(settings.port()),
                "rowan.managementPort", String.valueOf(management.port()),
                "rowan.service", settings.serviceName(),
                "rowan.home", settings.home().toString(),
                "rowan.deepStorage", Secrets.redact(settings.deepStorage()),
                "rowan.inputRoots", settings.inputRootsText()));
    }
}
