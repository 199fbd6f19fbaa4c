package dev.rowan.service.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.node.Role;
import dev.rowan.service.NodeAddress;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.HttpHeaders;

class GateTest {
    private static final String HASH = Passwords.hash("first");
    private static final String OLD_TOKEN = "the-token-that-goes";
    private static final String NEW_TOKEN = "the-token-that-comes";

    @TempDir
    Path folder;

    @Test
    void rightsAddUpAndEachIncludesTheLesserOnes() throws IOException {
        Caller ada = gate("roles: {web: {read: ['web_*']}}\n"
                        + "users: {ada: {password: HASH, roles: [web], write: [sales]}}")
                .identify(basic("ada", "first"), null);

        assertThat(List.of("web_", "web_clicks", "web", "sales", "sales2", "Sales")).filteredOn(ada::mayRead)
                .containsExactly("web_", "web_clicks", "sales");
        assertThat(Right.values()).filteredOn(right -> ada.may(right, "sales"))
                .containsExactly(Right.READ, Right.WRITE);
        assertThat(ada.may(Right.WRITE, "web_clicks")).isFalse();
    }

    @Test
    void aNameAndAPasswordGiveTheSameCallerAsTheirHeader() throws IOException {
        Gate gate = gate("users: {ada: {password: '" + Passwords.hash("a:b") + "'}}");

        assertThat(gate.signIn("ada", "a:b")).isSameAs(gate.identify(basic("ada", "a:b"), null));
        assertThatThrownBy(() -> gate.signIn("ada:a", "b")).hasMessageContaining("is wrong");
        assertThatThrownBy(() -> gate.signIn("ada", "")).hasMessageContaining("is wrong");
    }

    @Test
    void aLoginIsRememberedUntilTheFileChanges() throws IOException, InterruptedException {
        Gate gate = gate("users: {ada: {password: HASH}}");
        Caller first = gate.identify(basic("ada", "first"), null);

        write("users: [broken");
        Thread.sleep(1100);
        assertThat(gate.identify(basic("ada", "first"), null)).isSameAs(first);

        write("users: {}");
        Thread.sleep(1100);
        assertThatThrownBy(() -> gate.identify(basic("ada", "first"), null)).hasMessageContaining("is wrong");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            users: {ada: {password: hunter2}}                | users.ada.password
            users: {ada: hunter2}                            | below it a password
            users: {ada: {password: "hunter2}}               | not YAML
            users: {ada: {password: HASH, raed: [sales]}}    | raed
            users: {ada: {password: HASH, roles: [missing]}} | not a role
            roles: {all: {read: ["*_eu"]}}                   | only at the end
            roles: {twice: {}, twice: {}}                    | repeats a key
            """)
    void aFaultyFileStopsTheStartWithoutShowingAPassword(String yaml, String complaint) {
        assertThatThrownBy(() -> gate(yaml)).hasMessageContaining(complaint).hasMessageNotContaining("hunter2");
    }

    @Test
    void aServiceSendsItsFirstTokenAndAcceptsAll() {
        Gate gate = new Gate(settings(Map.of(Credentials.SERVICE_TOKEN, OLD_TOKEN + "," + NEW_TOKEN)));
        Map<String, String> sent =
                new ServiceAccess(Map.of(Credentials.SERVICE_TOKEN, NEW_TOKEN + ",not-yet-known-elsewhere")).headers();

        assertThat(gate.identify(sent.get(HttpHeaders.AUTHORIZATION), null)).isEqualTo(Caller.SERVICE);
    }

    @Test
    void aServiceThatLacksTheTokenRefusesWhatIsPassedOnForAUser() {
        Map<String, String> sent =
                new ServiceAccess(Map.of(Credentials.SERVICE_TOKEN, NEW_TOKEN)).headersFor(Caller.ANONYMOUS);

        assertThatThrownBy(() -> ServiceAccess.unchecked(sent::get)).hasMessageContaining("no ROWAN_SERVICE_TOKEN");
        assertThat(ServiceAccess.unchecked(_ -> null)).isEqualTo(Caller.SERVER);
    }

    @Test
    void weakSettingsAreRefused() {
        assertThatThrownBy(() -> new Gate(settings(Map.of(Credentials.SERVICE_TOKEN, "short"))))
                .hasMessageContaining("at least 16");
        assertThatThrownBy(() -> new Gate(Settings.of(Set.of(Role.QUERY), Map.of(Credentials.ADMIN_PASSWORD, "x"))))
                .hasMessageContaining("Set ROWAN_SERVICE_TOKEN");
        assertThatThrownBy(() -> new Gate(settings(Map.of(Credentials.OIDC_ISSUER, "https://issuer.invalid"))))
                .hasMessageContaining("Set ROWAN_OIDC_AUDIENCE");
        assertThatThrownBy(() -> new Gate(settings(
                Map.of(Credentials.OIDC_ISSUER, "http://issuer.invalid", Credentials.OIDC_AUDIENCE, "rowan"))))
                .hasMessageContaining("https://");
    }

    @Test
    void listeningBeyondLoopbackNeedsCredentials() {
        Settings everywhere = settings(Map.of(NodeAddress.BIND, "0.0.0.0"));

        assertThatThrownBy(() -> NodeAddress.of(everywhere)).hasMessageContaining("Set ROWAN_ADMIN_PASSWORD");
        assertThat(NodeAddress.of(everywhere.with(Credentials.ADMIN_PASSWORD, "x")).bind().isAnyLocalAddress())
                .isTrue();
    }

    private Gate gate(String yaml) throws IOException {
        return new Gate(settings(Map.of(Credentials.USERS_FILE, write(yaml).toString())));
    }

    private Path write(String yaml) throws IOException {
        return Files.writeString(folder.resolve("users"), yaml.replace("HASH", HASH));
    }

    private static Settings settings(Map<String, String> variables) {
        return Settings.of(EnumSet.allOf(Role.class), variables);
    }

    private static String basic(String user, String password) {
        return "Basic " + HttpHeaders.encodeBasicAuth(user, password, UTF_8);
    }
}
