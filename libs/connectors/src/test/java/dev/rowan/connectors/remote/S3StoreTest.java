package dev.rowan.connectors.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.remote.FakeServer.Fault;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.Store;
import dev.rowan.contracts.spec.Glob;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.S3Access;
import dev.rowan.contracts.spec.S3Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3StoreTest {
    @AutoClose private final FakeServer own = new FakeServer();
    @AutoClose private final FakeServer other = new FakeServer();
    @TempDir private Path folder;

    private static InputSourceSpec object(String uri, S3Access access) {
        return new InputSourceSpec.S3(List.of(S3Location.parse(uri)), List.of(), null, access);
    }

    private static InputSourceSpec prefix(String uri, String glob) {
        return new InputSourceSpec.S3(
                List.of(), List.of(S3Location.parse(uri)), Glob.parse(glob), S3Access.UNSPECIFIED);
    }

    private List<InputFile> list(InputSourceSpec spec, String... allowedHosts) {
        return Remotes.sources(own, folder, allowedHosts).list(spec);
    }

    @Test
    void aPrefixIsListedAcrossPagesAndFaults() {
        for (String key : List.of(
                "in/1.csv", "in/2.json", "in/3 +.csv", "in/below/4.csv", "input/5.csv", "out/6.csv")) {
            own.files.put("/lake/" + key, key);
        }
        own.files.put("/lake/in/empty.csv", "");
        own.faults.addAll(List.of(Fault.UNAVAILABLE, Fault.CUT_SHORT));

        assertThat(list(prefix("s3://lake/in", "**.csv"))).map(Remotes::text)
                .containsExactly("in/1.csv", "in/3 +.csv", "in/below/4.csv", "input/5.csv");
        assertThatThrownBy(() -> list(prefix("s3://lake/in", "*.csv"))).hasMessageContaining("the whole key");
    }

    @Test
    void aDroppedStreamResumesUnlessTheObjectHasChanged() {
        own.files.put("/lake/a", "0123456789abcdef");
        InputFile file = list(object("s3://lake/a", S3Access.UNSPECIFIED)).getFirst();
        own.faults.addAll(List.of(Fault.CUT_SHORT, Fault.UNAVAILABLE));

        assertThat(Remotes.text(file, 2, 14)).isEqualTo("23456789abcd");
        assertThat(own.ranges).endsWith("bytes=2-13", "bytes=8-13", "bytes=8-13");

        own.files.put("/lake/a", "fedcba9876543210");
        assertThatThrownBy(() -> Remotes.text(file)).hasMessageContaining("changed while it was being read");
        own.files.clear();
        assertThatThrownBy(() -> Remotes.text(file)).hasMessageContaining("changed while it was being read");
    }

    @Test
    void aSpecsEndpointMustBeAllowedAndNeverGetsTheOperatorsCredentials() {
        other.files.put("/b/k", "rows");
        InputSourceSpec unsigned = object("s3://b/k", new S3Access(other.uri(""), null, null));
        S3Access.Keys keys = new S3Access.Keys("spec-id", "spec-secret", null);

        assertThatThrownBy(() -> list(unsigned)).hasMessageContaining("ROWAN_ALLOWED_HOSTS");
        assertThat(other.authorizations).isEmpty();
        assertThat(list(unsigned, other.host())).map(Remotes::text).containsExactly("rows");
        assertThat(other.authorizations).containsOnly("none");
        list(object("s3://b/k", new S3Access(other.uri(""), null, keys)), other.host());
        assertThat(other.authorizations.getLast()).contains("Credential=spec-id/");
        assertThat(own.authorizations).isEmpty();
    }

    @Test
    void aRedirectFromS3IsNotFollowed() {
        own.redirects.put("/lake/a", other.uri("/lake/a").toString());

        assertThatThrownBy(() -> list(object("s3://lake/a", S3Access.UNSPECIFIED))).hasMessageContaining("HTTP 302");
        assertThat(other.authorizations).isEmpty();
    }

    @Test
    void withoutASettingThereIsNoS3() {
        assertThatThrownBy(new S3Account(Map.of())::checkConfigured).hasMessageContaining("ROWAN_S3_REGION");
    }

    @Test
    void deepStorageIsClosedToSpecsOnS3AndOnDisk() throws IOException {
        own.files.putAll(Map.of("/lake/deep/a", "segment", "/lake/deeper", "on S3"));
        Files.writeString(Files.createDirectory(folder.resolve("deep")).resolve("a"), "segment");
        Files.writeString(folder.resolve("b"), "on disk");
        InputSourceSpec everything = new InputSourceSpec.Combining(
                List.of(prefix("s3://lake/", "**"), new InputSourceSpec.Local(folder.toString(), "*", List.of())));
        Store store = Remotes.sources(own, folder).store(everything);

        assertThat(list(everything)).map(Remotes::text).containsExactly("on S3", "on disk");
        for (String location : List.of(
                "s3://lake/deep/a", "s3a://lake//deep//a", "deep/a", "file:" + folder + "/deep")) {
            assertThatThrownBy(() -> store.find(location)).hasMessageContaining("Rowan's own storage");
        }
    }
}
