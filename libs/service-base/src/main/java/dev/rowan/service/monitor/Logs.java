package dev.rowan.service.monitor;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import dev.rowan.service.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.logging.logback.StructuredLogEncoder;

/** Applies the operator's choices to what {@code logback.xml} has set up. */
public final class Logs {
    private Logs() {}

    /** Call it after Spring has started its logging system. */
    public static void configure(Settings settings) {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        String level = settings.choice("ROWAN_LOG_LEVEL", "info", "debug", "warn", "error");
        context.getLogger("dev.rowan").setLevel(Level.toLevel(level));
        if (settings.choice("ROWAN_LOG_FORMAT", "text", "json").equals("json")) {
            StructuredLogEncoder encoder = new StructuredLogEncoder();
            encoder.setContext(context);
            encoder.setFormat("ecs");
            encoder.start();
            var console = context.getLogger(Logger.ROOT_LOGGER_NAME).getAppender("console");
            ((OutputStreamAppender<ILoggingEvent>) console).setEncoder(encoder);
        }
    }
}
