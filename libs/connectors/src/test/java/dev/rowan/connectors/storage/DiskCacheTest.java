package dev.rowan.connectors.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
    private static final int FILE_BYTES = 100;

    private final List<String> downloads = new CopyOnWriteArrayList<>();
    @TempDir private Path folder;

    private MemorySegment map(DiskCache cache, String key) {
        try {
            return cache.open(key, () -> remote(key), DiskCacheTest::map);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static MemorySegment map(Path path) {
        try (FileChannel channel = FileChannel.open(path)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private InputFile remote(String key) {
        downloads.add(key);
        return InputFile.of(key, Arrays.copyOf(key.getBytes(UTF_8), FILE_BYTES));
    }

    private long bytesOnDisk() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
        }
    }

    @Test
    void theFileThatWasUsedLongestAgoGoesAndItsReaderDoesNotNotice() throws IOException {
        DiskCache cache = new DiskCache(folder, 2 * FILE_BYTES);
        List<String> evicted = new ArrayList<>();
        cache.onEviction((key, _) -> evicted.add(key));
        map(cache, "day/a");
        MemorySegment running = map(cache, "day/b");
        cache.touch("day/a");
        map(cache, "day/c");
        map(cache, "day/a");

        assertThat(evicted).containsExactly("day/b");
        assertThat(downloads).containsExactly("day/a", "day/b", "day/c");
        assertThat(running.getString(0)).isEqualTo("day/b");
        assertThat(bytesOnDisk()).isEqualTo(2 * FILE_BYTES);
    }

    @Test
    void readersThatRaceForACacheSmallerThanOneFileAllGetTheirs() throws IOException {
        DiskCache cache = new DiskCache(folder, FILE_BYTES - 1);
        List<String> keys = new Random(7).ints(200, 0, 4).mapToObj(String::valueOf).toList();

        assertThat(keys.stream().gather(Gatherers.mapConcurrent(8, key -> map(cache, key).getString(0))))
                .containsExactlyElementsOf(keys);
        assertThat(bytesOnDisk()).isZero();
    }

    @Test
    void aRestartKeepsCopiesAndDropsWhatWasUnfinished() throws IOException {
        DiskCache first = new DiskCache(folder, 2 * FILE_BYTES);
        map(first, "day/a");
        Files.writeString(first.stagingPath("day/b"), "half");

        assertThat(map(new DiskCache(folder, 2 * FILE_BYTES), "day/a").getString(0)).isEqualTo("day/a");
        assertThat(downloads).containsExactly("day/a");
        assertThat(bytesOnDisk()).isEqualTo(FILE_BYTES);
    }

    @Test
    void aCopyThatCannotBeOpenedIsFetchedAgain() throws IOException {
        DiskCache cache = new DiskCache(folder, FILE_BYTES);

        assertThatThrownBy(() -> cache.open("a", () -> remote("a"), _ -> {
            throw RowanException.invalid("damaged");
        })).hasMessage("damaged");
        assertThat(map(cache, "a").getString(0)).isEqualTo("a");
        assertThat(downloads).containsExactly("a", "a");
    }
}
