package dev.rowan.connectors.source;

import dev.rowan.engine.error.RowanException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/** The files in a zip archive on any store. Each is an input of its own, with its own header row. */
public final class ZipArchive {
    static final String SEPARATOR = "!/";

    private ZipArchive() {}

    /** Puts each archive's files in its place, without the hidden ones that desktops add. */
    public static List<InputFile> expand(List<InputFile> files) {
        return files.stream()
                .flatMap(file -> file.compression() == Compression.ZIP ? entries(file).stream() : Stream.of(file))
                .toList();
    }

    private static List<InputFile> entries(InputFile archive) {
        List<InputFile> files = new ArrayList<>();
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new Window(archive)).setIgnoreLocalFileHeader(true).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                if (!entry.isDirectory() && !entry.getName().matches("(?s)__MACOSX/.*|(.*/)?\\.[^/]*")) {
                    files.add(new InputFile(archive.name() + SEPARATOR + entry.getName(), entry.getSize(),
                            (from, to) -> open(archive, entry, from, to)));
                }
            }
        } catch (IOException e) {
            throw RowanException.invalid("Cannot read [%s] as a zip archive: %s", archive.name(),
                    Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
        if (files.isEmpty()) {
            throw RowanException.invalid("The archive [%s] holds no file", archive.name());
        }
        return files;
    }

    private static InputStream open(InputFile archive, ZipArchiveEntry entry, long from, long to) throws IOException {
        InputStream stored = archive.open(entry.getLocalHeaderOffset(), archive.size());
        try {
            // Any bytes are a name in this encoding, and the name is not used.
            ZipInputStream content = new ZipInputStream(new BufferedInputStream(stored), StandardCharsets.ISO_8859_1);
            if (content.getNextEntry() == null) {
                throw new IOException("the archive is damaged");
            }
            content.skipNBytes(from);
            // Only reading past the end verifies the checksum.
            return to == entry.getSize() ? content : new BoundedInputStream(content, to - from);
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    /** Serves the many small reads of an archive's directory from a few large ones. */
    private static final class Window implements SeekableByteChannel {
        private static final int BYTES = 256 << 10;

        private final InputFile file;
        private byte[] bytes = {};
        private long start;
        private long position;

        Window(InputFile file) {
            this.file = file;
        }

        @Override
        public int read(ByteBuffer into) throws IOException {
            if (position >= file.size()) {
                return -1;
            }
            if (position < start || position >= start + bytes.length) {
                start = position - position % BYTES;
                bytes = new byte[(int) Math.min(BYTES, file.size() - start)];
                file.read(start, bytes, 0, bytes.length);
            }
            int count = (int) Math.min(into.remaining(), start + bytes.length - position);
            into.put(bytes, (int) (position - start), count);
            position += count;
            return count;
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public SeekableByteChannel position(long newPosition) throws IOException {
            if (newPosition < 0) {
                throw new IOException("the archive is damaged");
            }
            position = newPosition;
            return this;
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public int write(ByteBuffer from) {
            throw new NonWritableChannelException();
        }

        @Override
        public SeekableByteChannel truncate(long size) {
            throw new NonWritableChannelException();
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }
}
