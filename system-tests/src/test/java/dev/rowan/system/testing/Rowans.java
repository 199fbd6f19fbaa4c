package dev.rowan.system.testing;

import dev.rowan.contracts.node.Role;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Settings;
import dev.rowan.standalone.LocalCluster;
import dev.rowan.standalone.RowanProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;

/** Starts Rowan as its users do, in processes of its own, which may read what the test puts in its folder. */
public final class Rowans {
    private Rowans() {}

    /** Starting again with the same folder is a restart. */
    public static RowanProcess standalone(Path folder) throws IOException {
        Map<String, String> variables =
                Map.of(Settings.INPUT_ROOTS, input(folder).toString(), Settings.PRACTICE, "false");
        return RowanProcess.start(folder.resolve("home"), FreePorts.find(1).getFirst(), variables, "start")
                .awaitReady();
    }

    /** Not yet started, so that the test can close it whether or not the start succeeds. */
    public static LocalCluster cluster(Path folder) throws IOException {
        return cluster(folder, Map.of());
    }

    public static LocalCluster cluster(Path folder, Map<String, String> settings) throws IOException {
        Map<String, String> variables = new HashMap<>(Map.of(
                Settings.HOME, folder.toString(),
                "ROWAN_MIN_PART_MIB", "1",
                Settings.PRACTICE, "false",
                Settings.PORT, FreePorts.find(1).getFirst().toString(),
                Settings.INPUT_ROOTS, input(folder).toString()));
        variables.putAll(settings);
        return new LocalCluster(Settings.of(EnumSet.allOf(Role.class), variables));
    }

    public static Path input(Path folder) throws IOException {
        return Files.createDirectories(folder.resolve("input"));
    }
}
