package dev.rowan.service.connection;

import java.io.IOException;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.SocketWrapperBase;

/** Tomcat's usual protocol, with {@link ClientConnection#current} set while a request is served. */
public final class ConnectionAwareProtocol extends Http11NioProtocol {
    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            @Override
            public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                return ScopedValue.where(ClientConnection.CURRENT, new ClientConnection(socket, this))
                        .call(() -> super.service(socket));
            }
        };
    }
}
