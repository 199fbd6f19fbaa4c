package dev.rowan.query.jdbc;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.ErrorReply;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.remote.Service.ErrorResponse;

/** Failures in Avatica's shape, with standard SQL states and without stack traces. */
final class JdbcErrors {
    private JdbcErrors() {}

    static Wire.Reply of(ErrorReply error, Wire wire) {
        String state = switch (error.category()) {
            case INVALID_INPUT, NOT_FOUND -> "42000";
            case UNAUTHORIZED -> "28000";
            case FORBIDDEN -> "42501";
            case CONFLICT -> "40001";
            case CAPACITY_EXCEEDED -> "53000";
            case TIMEOUT, CANCELED -> "57014";
            case SERVICE_UNAVAILABLE, RUNTIME_FAILURE -> "58000";
        };
        boolean denied = error.category() == RowanException.Category.UNAUTHORIZED
                || error.category() == RowanException.Category.FORBIDDEN;
        int code = denied ? ErrorResponse.UNAUTHORIZED_ERROR_CODE : ErrorResponse.UNKNOWN_ERROR_CODE;
        return reply(error.errorMessage(), code, state, wire);
    }

    /** On this code a driver with transparent reconnection opens the connection again. */
    static Wire.Reply unknownConnection(Wire wire) {
        return reply("No such connection. Open a new one, or have the driver do so: transparent_reconnection=true",
                ErrorResponse.MISSING_CONNECTION_ERROR_CODE, "08003", wire);
    }

    private static Wire.Reply reply(String message, int code, String state, Wire wire) {
        // When a statement cannot be prepared, the driver drops the message and shows only the list.
        return new Wire.Reply(HttpServletResponse.SC_INTERNAL_SERVER_ERROR,
                wire.write(new ErrorResponse(List.of(message), message, code, state, AvaticaSeverity.ERROR, null)));
    }
}
