package dev.rowan.query.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.PlannedQuery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** Avatica in protobuf. */
final class ProtobufWire implements Wire {
    private final ProtobufTranslation translation = new ProtobufTranslationImpl();

    @Override
    public String contentType() {
        return MediaType.APPLICATION_OCTET_STREAM_VALUE;
    }

    @Override
    public Service.Request read(byte[] body) {
        try {
            return translation.parseRequest(withoutCursorFactory(body));
        } catch (IOException | RuntimeException _) {
            throw RowanException.invalid("The body is no Avatica request in protobuf");
        }
    }

    /** A cursor factory names a class, which the library would load. */
    private static byte[] withoutCursorFactory(byte[] body) throws IOException {
        Common.WireMessage message = Common.WireMessage.parseFrom(body);
        if (!message.getName().equals(Requests.ExecuteRequest.class.getName())) {
            return body;
        }
        Requests.ExecuteRequest.Builder execute =
                Requests.ExecuteRequest.parseFrom(message.getWrappedMessage()).toBuilder();
        if (execute.getStatementHandle().hasSignature()) {
            execute.getStatementHandleBuilder().getSignatureBuilder().clearCursorFactory();
        }
        return message.toBuilder().setWrappedMessage(execute.build().toByteString()).build().toByteArray();
    }

    @Override
    public byte[] write(Service.Response response) {
        try {
            return translation.serializeResponse(response);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public FrameWriter frames(PlannedQuery query) {
        return new Frames(query);
    }

    /** The library's own frame boxes each value, and writes it a second time for drivers older than 1.7. */
    private static final class Frames extends FrameWriter {
        private static final Common.TypedValue NULL = typed(Common.Rep.NULL).setNull(true).build();

        private Common.Frame.Builder frame = Common.Frame.newBuilder();
        private Common.Row.Builder row = Common.Row.newBuilder();
        private Common.ColumnValue.@Nullable Builder array;
        private int bytes;

        Frames(PlannedQuery query) {
            super(query);
        }

        private static Common.TypedValue.Builder typed(Common.Rep type) {
            return Common.TypedValue.newBuilder().setType(type);
        }

        @Override
        int bytes() {
            return bytes;
        }

        @Override
        Meta.Frame take(long offset, boolean done) {
            Common.Frame built = frame.setOffset(offset).setDone(done).build();
            frame = Common.Frame.newBuilder();
            bytes = 0;
            return new Meta.Frame(offset, done, List.of()) {
                @Override
                public Common.Frame toProto() {
                    return built;
                }
            };
        }

        @Override
        void beginRow() {
            row = Common.Row.newBuilder();
        }

        @Override
        void endRow() {
            Common.Row built = row.build();
            bytes += built.getSerializedSize();
            frame.addRows(built);
        }

        @Override
        void beginArray() {
            array = Common.ColumnValue.newBuilder().setHasArrayValue(true);
        }

        @Override
        void endArray() {
            row.addValue(requireNonNull(array));
            array = null;
        }

        private void put(Common.TypedValue value) {
            if (array == null) {
                row.addValue(Common.ColumnValue.newBuilder().setScalarValue(value));
            } else {
                array.addArrayValue(value);
            }
        }

        @Override
        void putNull() {
            put(NULL);
        }

        @Override
        void putBoolean(boolean value) {
            put(typed(Common.Rep.BOOLEAN).setBoolValue(value).build());
        }

        @Override
        void putWhole(long value) {
            put(typed(Common.Rep.LONG).setNumberValue(value).build());
        }

        @Override
        void putReal(double value, boolean isFloat) {
            put(isFloat
                    ? typed(Common.Rep.FLOAT).setNumberValue(Float.floatToIntBits((float) value)).build()
                    : typed(Common.Rep.DOUBLE).setDoubleValue(value).build());
        }

        @Override
        void putText(byte[] utf8, int from, int to) {
            put(typed(Common.Rep.STRING).setStringValue(new String(utf8, from, to - from, UTF_8)).build());
        }
    }
}
