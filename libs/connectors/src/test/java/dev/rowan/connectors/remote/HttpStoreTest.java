package dev.rowan.connectors.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.remote.FakeServer.Fault;
import dev.rowan.connectors.source.Compression;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.InputSourceSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpStoreTest {
    @AutoClose private final FakeServer web = new FakeServer();
    @AutoClose private final FakeServer other = new FakeServer();
    @TempDir private Path folder;

    private InputFile find(String path, String... allowedHosts) {
        InputSourceSpec spec = new InputSourceSpec.Http(List.of(web.uri(path)), Map.of("Authorization", "Basic abc"));
        return Remotes.sources(other, folder, allowedHosts).list(spec).getFirst();
    }

    @Test
    void aDroppedDownloadGoesOnFromTheSameByte() {
        web.files.put("/a", "0123456789abcdef");
        InputFile file = find("/a", web.host());
        web.faults.addAll(List.of(Fault.CUT_SHORT, Fault.UNAVAILABLE, Fault.CUT_SHORT));

        assertThat(Remotes.text(file)).isEqualTo("0123456789abcdef");
        assertThat(web.ranges).endsWith("bytes=0-15", "bytes=8-15", "bytes=8-15", "bytes=12-15");
        assertThat(Remotes.text(file, 3, 6)).isEqualTo("345");
    }

    @Test
    void aFileThatChangesIsNotMixedWithItsOldSelf() {
        web.files.put("/a", "old text");
        InputFile file = find("/a", web.host());
        web.files.put("/a", "new text");

        assertThatThrownBy(() -> Remotes.text(file, 4, 8)).hasMessageContaining("changed while it was being read");
    }

    @Test
    void aServerWithoutRangesIsReadWholeAndOnce() {
        web.servesRanges = false;
        web.files.put("/a", "0123456789");
        web.faults.add(Fault.CUT_SHORT);
        InputFile file = find("/a", web.host());

        assertThat(Remotes.text(file, 7, 10) + Remotes.text(file)).isEqualTo("7890123456789");
        assertThat(web.ranges).hasSize(2);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anEmptyFileHasNoBytesAndAMissingOneIsNamedWithoutItsQuery() {
        web.files.put("/empty.gz", "");
        InputFile empty = find("/empty.gz?token=hush", web.host());

        assertThat(empty.size()).isZero();
        assertThat(empty.compression()).isEqualTo(Compression.GZIP);
        assertThat(empty.name()).doesNotContain("hush");
        assertThatThrownBy(() -> find("/absent?token=hush", web.host()))
                .hasMessageContaining("/absent").hasMessageNotContaining("hush");
    }

    @Test
    void credentialsDoNotFollowARedirectToAnotherServer() {
        web.redirects.putAll(Map.of("/a", "b", "/b", other.uri("/c").toString()));
        other.files.put("/c", "rows");

        assertThat(Remotes.text(find("/a", web.host(), other.host()))).isEqualTo("rows");
        assertThat(web.authorizations).containsOnly("Basic abc");
        assertThat(other.authorizations).containsOnly("none");
    }

    @Test
    void aHostThatIsNotAllowedHearsNothingEvenAfterARedirect() {
        web.redirects.putAll(Map.of("/a", other.uri("/c").toString(), "/file", folder.toUri().toString(), "/o", "/o"));

        assertThatThrownBy(() -> find("/a")).hasMessageContainingAll(web.host(), "ROWAN_ALLOWED_HOSTS");
        assertThat(web.ranges).isEmpty();
        assertThatThrownBy(() -> find("/a", web.host())).hasMessageContainingAll(other.host(), "ROWAN_ALLOWED_HOSTS");
        assertThat(other.ranges).isEmpty();
        assertThatThrownBy(() -> find("/file", web.host())).hasMessageContaining("other than an http");
        assertThatThrownBy(() -> find("/o", web.host())).hasMessageContaining("redirects more than");
    }
}
