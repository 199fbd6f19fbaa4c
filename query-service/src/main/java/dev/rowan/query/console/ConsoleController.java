package dev.rowan.query.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Serves the web console's files, which the console module puts on the class path. */
@RestController
final class ConsoleController {
    private static final String FOLDER = "console/";

    private final SecureRandom random = new SecureRandom();

    @GetMapping("/")
    ResponseEntity<byte[]> page() throws IOException {
        byte[] bits = new byte[16];
        random.nextBytes(bits);
        String nonce = HexFormat.of().formatHex(bits);
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .cacheControl(CacheControl.noStore())
                .header("Content-Security-Policy", policy(nonce))
                .header("X-Frame-Options", "DENY")
                .header("Referrer-Policy", "no-referrer")
                .body(file("index.html").getContentAsString(UTF_8).replace("ROWAN_NONCE", nonce).getBytes(UTF_8));
    }

    /** A script's, style sheet's or font's name holds a hash of its content, so a browser may keep it for good. */
    @GetMapping("/assets/{name:[\\w-][\\w.-]*}")
    ResponseEntity<Resource> asset(@PathVariable String name) {
        return ResponseEntity.ok()
                .contentType(MediaTypeFactory.getMediaType(name).orElse(MediaType.APPLICATION_OCTET_STREAM))
                .cacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable())
                .body(file("assets/" + name));
    }

    /** The editor writes its own style sheet, which the nonce admits. */
    private static String policy(String nonce) {
        return "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-" + nonce + "'; img-src 'self' data:; "
                + "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    }

    private static Resource file(String name) {
        Resource file = new ClassPathResource(FOLDER + name);
        if (!file.exists()) {
            throw new RowanException(
                    RowanException.Category.NOT_FOUND, "This build of the console has no file [" + name + "]");
        }
        return file;
    }
}
