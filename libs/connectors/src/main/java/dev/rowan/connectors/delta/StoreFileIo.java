package dev.rowan.connectors.delta;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.Store;
import dev.rowan.connectors.source.WindowedStream;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets Delta Kernel read through a store, and so only where the operator allows. It never writes. */
record StoreFileIo(Store store) implements FileIO {
    private static final int WINDOW_BYTES = 4 << 20;

    @Override
    public CloseableIterator<FileStatus> listFrom(String path) {
        String folder = path.substring(0, path.lastIndexOf('/'));
        String first = nameOf(path);
        String within = "/" + nameOf(folder) + "/";
        // The store may spell the folder in another way than Kernel, which compares paths as text.
        return Utils.toCloseableIterator(store
                .list(folder, file -> file.endsWith(within + nameOf(file)) && nameOf(file).compareTo(first) >= 0)
                .stream()
                .map(file -> FileStatus.of(folder + "/" + nameOf(file.name()), file.size(), 0))
                .iterator());
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        return FileStatus.of(path, find(path).size(), 0);
    }

    private InputFile find(String path) throws IOException {
        return store.find(path).orElseThrow(() -> new FileNotFoundException("[" + path + "] does not exist"));
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public io.delta.kernel.defaults.engine.fileio.InputFile newInputFile(String path, long size) {
        return new io.delta.kernel.defaults.engine.fileio.InputFile() {
            private @Nullable InputFile found;

            // Kernel gives a size of 0 where it knows none.
            private InputFile file() throws IOException {
                found = found == null ? find(path) : found;
                return found;
            }

            @Override
            public long length() throws IOException {
                return file().size();
            }

            @Override
            public String path() {
                return path;
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                return new Seekable(new WindowedStream(file(), 0, length(), WINDOW_BYTES));
            }
        };
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public boolean mkdirs(String path) {
        throw readOnly();
    }

    @Override
    public OutputFile newOutputFile(String path) {
        throw readOnly();
    }

    @Override
    public boolean delete(String path) {
        throw readOnly();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw readOnly();
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("A load never changes its input");
    }

    private static final class Seekable extends SeekableInputStream {
        private final WindowedStream stream;

        Seekable(WindowedStream stream) {
            this.stream = stream;
        }

        @Override
        public long getPos() {
            return stream.position();
        }

        @Override
        public void seek(long position) {
            stream.seek(position);
        }

        @Override
        public void readFully(byte[] bytes, int offset, int length) throws IOException {
            stream.readFully(bytes, offset, length);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return stream.read(bytes, offset, length);
        }

        @Override
        public int read() throws IOException {
            return stream.read();
        }
    }
}
