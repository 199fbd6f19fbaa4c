package dev.rowan.standalone.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** Standard output and error, as UTF-8. Text from data must pass through {@link #safe} on its way there. */
public record Terminal(PrintStream out, PrintStream err, boolean interactive) {
    public static Terminal system() {
        return new Terminal(
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16), false,
                        UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent());
    }

    /** Spells out the characters that a terminal would obey instead of showing, in a way that JSON reads back. */
    public static String safe(String text) {
        return safe(text, "");
    }

    /** @param kept the control characters that may stay */
    public static String safe(String text, String kept) {
        if (isPrintableAscii(text)) {
            return text;
        }
        StringBuilder safe = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            boolean reorders = (next >= 0x202A && next <= 0x202E) || (next >= 0x2066 && next <= 0x2069);
            if ((Character.isISOControl(next) || reorders) && kept.indexOf(next) < 0) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                safe.append(next);
            }
        }
        return safe.toString();
    }

    static boolean isPrintableAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < ' ' || text.charAt(at) > '~') {
                return false;
            }
        }
        return true;
    }

    @FormatMethod
    void say(String format, Object... arguments) {
        out.println(safe(String.format(Locale.ROOT, format, arguments)));
        out.flush();
    }

    /** Rewrites one line in place, where someone is watching. An empty line clears it. */
    void status(String line) {
        if (interactive) {
            err.print("\r\033[K" + line);
        }
    }

    void progress(String activity, long done, long total, String detail) {
        int width = 30;
        int filled = total <= 0 ? 0 : Math.clamp(width * done / total, 0, width);
        status("%s [%s%s] %s".formatted(activity, "#".repeat(filled), ".".repeat(width - filled), detail));
    }
}
