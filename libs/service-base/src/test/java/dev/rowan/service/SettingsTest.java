package dev.rowan.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.node.Role;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final Set<Role> ALL = EnumSet.allOf(Role.class);

    @Test
    void byDefaultSpecsMayReadOnlyTheImportFolder() {
        Settings settings = Settings.of(ALL, Map.of("ROWAN_HOME", "/data/rowan", "ROWAN_INPUT_ROOTS", " , "));

        assertThat(settings.inputRoots()).containsExactly(Path.of("/data/rowan/import"));
        assertThat(settings.port()).isEqualTo(8888);
    }

    @Test
    void inputRootsAreACommaSeparatedList() {
        assertThat(Settings.of(ALL, Map.of("ROWAN_INPUT_ROOTS", "/a, /b/../c,")).inputRoots())
                .containsExactly(Path.of("/a"), Path.of("/c"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "65536", "http", "-1", "99999999999"})
    void aBadPortIsRefusedByName(String port) {
        assertThatThrownBy(() -> Settings.of(ALL, Map.of("ROWAN_PORT", port)))
                .hasMessageContainingAll("ROWAN_PORT", port);
    }

    @Test
    void aSegmentNodeMustBeToldWhereTheSharedStorageIs() {
        assertThatThrownBy(() -> Settings.of(Set.of(Role.SEGMENT), Map.of()))
                .hasMessageContaining("ROWAN_DEEP_STORAGE");
    }
}
