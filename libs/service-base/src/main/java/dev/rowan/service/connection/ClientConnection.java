package dev.rowan.service.connection;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.coyote.ActionCode;
import org.apache.coyote.ActionHook;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/** The connection that the current request came on, for the two things that the servlet API cannot do with it. */
public final class ClientConnection {
    static final ScopedValue<ClientConnection> CURRENT = ScopedValue.newInstance();

    private final SocketWrapperBase<?> socket;
    private final ActionHook processor;
    private @Nullable Throwable brokenOffFor;

    ClientConnection(SocketWrapperBase<?> socket, ActionHook processor) {
        this.socket = socket;
        this.processor = processor;
    }

    /** Empty on a thread that is not serving a request. */
    public static Optional<ClientConnection> current() {
        return CURRENT.isBound() ? Optional.of(CURRENT.get()) : Optional.empty();
    }

    /** Never blocks. Another thread may ask, between the end of the request's body and the end of its handler. */
    public boolean closedByClient() {
        ByteBuffer next = ByteBuffer.allocate(1);
        try {
            int count = socket.read(false, next);
            if (count > 0) {
                // The start of a pipelined request.
                socket.unRead(next.flip());
            }
            return count < 0;
        } catch (IOException _) {
            return true;
        }
    }

    /** Lets a write wait for a slow reader for as long as the connection stays open. */
    public void removeWriteTimeout() {
        socket.setWriteTimeout(-1);
    }

    /** Closes the connection without ending the response, so that the client cannot take a part for the whole. */
    void breakOff(Throwable reason) {
        brokenOffFor = reason;
        processor.action(ActionCode.CLOSE_NOW, reason);
    }

    /** The failure that came after a status of success had been sent. */
    public Optional<Throwable> brokenOffFor() {
        return Optional.ofNullable(brokenOffFor);
    }
}
