package dev.rowan.connectors.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.AllowedHosts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real name node and data node, in this process. */
class HdfsStoreTest {
    private static MiniDFSCluster cluster;
    private static String root;
    private static HdfsStore store;

    @BeforeAll
    static void startCluster(@TempDir Path folder) throws IOException {
        cluster = new MiniDFSCluster.Builder(new Configuration(), folder.toFile()).build();
        root = cluster.getURI().toString();
        store = new HdfsStore(new AllowedHosts(List.of(cluster.getURI().getAuthority())), null);
        for (String path : List.of("/in/a.csv", "/in/day=1/b c.csv", "/in/_temporary/c.csv", "/in/d.json")) {
            write(path, path);
        }
        write("/in/empty.csv", "");
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    private static void write(String path, String content) throws IOException {
        FileSystem system = cluster.getFileSystem();
        try (OutputStream file = system.create(new org.apache.hadoop.fs.Path(path))) {
            file.write(content.getBytes(UTF_8));
        }
    }

    @Test
    void foldersAndGlobsGiveTheirVisibleFiles() {
        assertThat(store.matching(root + "/in")).map(Remotes::text)
                .containsExactly("/in/a.csv", "/in/d.json", "/in/day=1/b c.csv");
        assertThat(store.matching(root + "/i*/*.{csv,tsv}")).map(Remotes::text).containsExactly("/in/a.csv");
        assertThat(store.list(root + "/in", name -> name.endsWith("c.csv"))).map(InputFile::name)
                .containsExactly(root + "/in/_temporary/c.csv", root + "/in/day=1/b c.csv");
        assertThat(store.find(root + "/absent")).isEmpty();
        assertThat(store.list(root + "/absent", _ -> true)).isEmpty();
    }

    @Test
    void aFileIsReadByRangesUntilItChanges() throws IOException {
        write("/changing", "0123456789");
        InputFile file = store.file(root + "/changing");

        assertThat(Remotes.text(file, 3, 6)).isEqualTo("345");
        write("/changing", "01234567890");
        assertThatThrownBy(() -> Remotes.text(file)).hasMessageContaining("changed while it was being read");
    }

    @Test
    void onlyTheOperatorsOrAnAllowedNameNodeIsReached(@TempDir Path folder) throws IOException {
        AllowedHosts none = new AllowedHosts(List.of());
        Files.writeString(folder.resolve("core-site.xml"), """
                <configuration><property><name>fs.defaultFS</name><value>%s</value></property></configuration>
                """.formatted(root));

        assertThat(new HdfsStore(none, folder.toString()).matching("/in/a.csv")).hasSize(1);
        assertThatThrownBy(() -> new HdfsStore(none, null).matching(root + "/in"))
                .hasMessageContaining("ROWAN_ALLOWED_HOSTS");
        for (String local : List.of(folder.toString(), folder.toUri().toString())) {
            assertThatThrownBy(() -> store.matching(local)).hasMessageContaining("hdfs://host:port/path");
        }
    }
}
