package dev.rowan.service;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.beans.TypeMismatchException;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.client.ResourceAccessException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.MismatchedInputException;

/** A failure in Druid's error shape. */
public record ErrorReply(
        String error,
        String errorCode,
        String persona,
        Category category,
        String errorMessage,
        Map<String, String> context) {
    /** The context of a failure after which a call can safely be sent again, whatever it does. */
    public static final Map<String, String> NOT_BEGUN = Map.of("effect", "none");

    public static ErrorReply of(Throwable failure) {
        RowanException explained = explain(failure);
        Category category = explained.category();
        // Clients tell a timeout from other failures by these exact words.
        String error = switch (category) {
            case TIMEOUT -> "Query timeout";
            case CANCELED -> "Query cancelled";
            case INVALID_INPUT, UNAUTHORIZED, FORBIDDEN, NOT_FOUND, CONFLICT, CAPACITY_EXCEEDED, RUNTIME_FAILURE,
                    SERVICE_UNAVAILABLE -> "druidException";
        };
        return new ErrorReply(
                error,
                category == Category.INVALID_INPUT ? "invalidInput" : "general",
                category.httpStatus() < 500 ? "USER" : "OPERATOR",
                category,
                explained.getMessage(),
                explained.context());
    }

    public RowanException toException() {
        return new RowanException(category, errorMessage, context, null);
    }

    private static RowanException explain(Throwable failure) {
        List<Throwable> chain = Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20).toList();
        for (Throwable cause : chain) {
            if (cause instanceof RowanException known) {
                return known;
            }
        }
        for (Throwable cause : chain) {
            if (cause instanceof StreamReadException
                    || cause instanceof StreamConstraintsException
                    || cause instanceof MismatchedInputException) {
                return badJson((JacksonException) cause);
            }
        }
        for (Throwable cause : chain) {
            if (cause instanceof ErrorResponse refusal && refusal.getStatusCode().is4xxClientError()) {
                boolean missing = refusal.getStatusCode().value() == Category.NOT_FOUND.httpStatus();
                return new RowanException(
                        missing ? Category.NOT_FOUND : Category.INVALID_INPUT, String.valueOf(cause.getMessage()));
            } else if (cause instanceof HttpMessageNotReadableException) {
                return RowanException.invalid("The request's body is missing or cannot be read");
            } else if (cause instanceof TypeMismatchException mismatch) {
                return RowanException.invalid(
                        "Invalid value [%s] for [%s]", mismatch.getValue(), mismatch.getPropertyName());
            } else if (cause instanceof SQLException database && isOutage(database)) {
                // The pool throws this kind when it has no connection to give.
                Map<String, String> effect = cause instanceof SQLTransientConnectionException ? NOT_BEGUN : Map.of();
                String why = Objects.requireNonNullElse(chain.getLast().getMessage(), chain.getLast().toString());
                return new RowanException(
                        Category.SERVICE_UNAVAILABLE, "The metadata database cannot be reached: " + why, effect, null);
            } else if (cause instanceof ResourceAccessException) {
                return new RowanException(
                        Category.SERVICE_UNAVAILABLE, "Another service cannot be reached: " + cause.getMessage());
            }
        }
        return new RowanException(Category.RUNTIME_FAILURE, chain.getLast().toString());
    }

    /** SQL states that begin with 08 are those of connections, and 57P is a PostgreSQL that shuts down or starts. */
    private static boolean isOutage(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        // The pool gives no state for a rollback on a connection that it has found broken.
        return failure instanceof SQLTransientConnectionException || state.startsWith("08") || state.startsWith("57P")
                || "Connection is closed".equals(failure.getMessage());
    }

    private static RowanException badJson(JacksonException failure) {
        TokenStreamLocation at = failure.getLocation();
        String place = at == null || at.getLineNr() < 1
                ? ""
                : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return RowanException.invalid("Invalid JSON%s: %s", place, failure.getOriginalMessage());
    }
}
