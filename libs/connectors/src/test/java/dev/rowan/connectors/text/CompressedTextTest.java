package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.engine.type.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class CompressedTextTest {
    private static final ColumnRequest TEXT = ColumnRequest.of("v", DataType.STRING);

    private static byte[] compress(String ending, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = switch (ending) {
            case "gz" -> new GZIPOutputStream(bytes);
            case "bz2" -> new BZip2CompressorOutputStream(bytes, 1);
            case "zst" -> new ZstdOutputStream(bytes);
            default -> new XZOutputStream(bytes, new LZMA2Options(0));
        }) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static List<Object> values(String name, byte[] bytes) {
        return Reading.of(Reading.CSV, List.of(InputFile.of(name, bytes)), 100, TEXT).rows().stream()
                .map(List::getLast)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bz2", "zst", "xz"})
    void streamsThatWereJoinedAreAllRead(String ending) throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(compress(ending, "ts,v\n0,a\n"));
        joined.write(compress(ending, "1,b\n"));

        assertThat(values("in.csv." + ending, joined.toByteArray())).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bz2", "zst", "xz"})
    void aFileThatIsCutAnywhereFailsByName(String ending) throws IOException {
        byte[] whole = compress(ending, "ts,v\n0,a\n1,b\n");
        for (int length = 1; length < whole.length; length += 3) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> values("in." + ending, cut)).hasMessageContaining("Cannot read [in." + ending);
        }
    }

    @Test
    void eachFileOfAnArchiveIsReadWithItsOwnHeader() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(0);
            add(zip, "data/", new byte[0]);
            add(zip, "data/1.csv", "ts,v\n0,a\n".getBytes(UTF_8));
            add(zip, "data/.DS_Store", new byte[] {0, 1});
            add(zip, "__MACOSX/data/._1.csv", new byte[] {0, 1});
            add(zip, "data/2.csv.gz", compress("gz", "v,ts\nb,1\n"));
        }
        byte[] archive = bytes.toByteArray();

        assertThat(values("in.ZIP", archive)).containsExactly("a", "b");
        assertThatThrownBy(() -> values("in.zip", Arrays.copyOf(archive, archive.length / 2)))
                .hasMessageContaining("Cannot read [in.zip]");
        archive[new String(archive, StandardCharsets.ISO_8859_1).indexOf("0,a") + 2] = 'z';
        assertThatThrownBy(() -> values("in.zip", archive)).hasMessageContainingAll("in.zip!/data/1.csv", "CRC");
    }

    private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
    }
}
