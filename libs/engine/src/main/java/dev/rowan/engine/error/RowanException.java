package dev.rowan.engine.error;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the person who sent the request. */
public final class RowanException extends RuntimeException {
    /** Druid's error categories, with the HTTP status that each one gets. */
    public enum Category {
        INVALID_INPUT(400),
        UNAUTHORIZED(401),
        FORBIDDEN(403),
        NOT_FOUND(404),
        CONFLICT(409),
        CAPACITY_EXCEEDED(429),
        CANCELED(500),
        RUNTIME_FAILURE(500),
        SERVICE_UNAVAILABLE(503),
        TIMEOUT(504);

        private final int httpStatus;

        Category(int httpStatus) {
            this.httpStatus = httpStatus;
        }

        public int httpStatus() {
            return httpStatus;
        }
    }

    private final Category category;
    private final Map<String, String> context;

    public RowanException(Category category, String message) {
        this(category, message, Map.of(), null);
    }

    public RowanException(Category category, String message, Map<String, String> context, @Nullable Throwable cause) {
        super(message, cause);
        this.category = category;
        this.context = Map.copyOf(context);
    }

    @FormatMethod
    public static RowanException invalid(String format, @Nullable Object... arguments) {
        return new RowanException(Category.INVALID_INPUT, String.format(Locale.ROOT, format, arguments));
    }

    /** For a thread that has caught an {@link InterruptedException}. It sets the thread's flag again. */
    public static RowanException interrupted() {
        Thread.currentThread().interrupt();
        return new RowanException(Category.CANCELED, "Query cancelled: its thread was interrupted");
    }

    public Category category() {
        return category;
    }

    /** Details for programs, such as the line and column of an SQL error. */
    public Map<String, String> context() {
        return context;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
