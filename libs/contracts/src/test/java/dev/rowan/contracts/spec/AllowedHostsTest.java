package dev.rowan.contracts.spec;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllowedHostsTest {
    private final AllowedHosts hosts = new AllowedHosts(List.of("Files.test", "web.test:443", "[::1]:81", "name_node"));

    @ParameterizedTest
    @ValueSource(strings = {"http://files.test:9/a", "https://WEB.test/", "http://[::1]:81", "hdfs://name_node/a"})
    void allowsTheHostsThatAreListed(String uri) {
        assertThatCode(() -> hosts.check(URI.create(uri))).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://web.test/", "http://a.files.test/", "http://files.test.other.test/",
        "http://other.test/files.test", "http://other.test#@files.test", "http://[::1]:82"})
    void refusesOtherHostsAndPortsByNamingTheSetting(String uri) {
        assertThatThrownBy(() -> hosts.check(URI.create(uri))).hasMessageContaining("ROWAN_ALLOWED_HOSTS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://files.test@other.test/", "ftp://files.test/", "http:///a"})
    void refusesWhatHasNoPlainHost(String uri) {
        assertThatThrownBy(() -> hosts.check(URI.create(uri))).hasMessageContaining("names no host");
    }

    @Test
    void aSettingThatListsUrlsIsRefused() {
        assertThatThrownBy(() -> new AllowedHosts(List.of("https://web.test"))).hasMessageContaining("host:port");
    }
}
