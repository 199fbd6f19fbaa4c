package dev.rowan.service.security;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;

/** The PEM files that a process serves with, and those that it trusts. */
public final class Tls {
    public static final String CERTIFICATE = "ROWAN_TLS_CERTIFICATE";
    public static final String KEY = "ROWAN_TLS_KEY";
    public static final String CA = "ROWAN_TLS_CA";

    private static final String BUNDLE = "spring.ssl.bundle.pem.rowan.";

    private Tls() {}

    /** Spring Boot's properties for the main port, which are none without TLS. */
    public static Map<String, Object> serverProperties(Settings settings) {
        if (settings.text(CERTIFICATE).isEmpty() && settings.text(KEY).isEmpty()) {
            return Map.of();
        }
        if (!settings.standalone()) {
            file(settings, CA, "the PEM file of the authority that signed the services' certificates");
        }
        return Map.of(
                "server.ssl.bundle", "rowan",
                BUNDLE + "keystore.certificate", file(settings, CERTIFICATE, "the PEM file of the key's certificate"),
                BUNDLE + "keystore.private-key", file(settings, KEY, "the PEM file of the certificate's key"),
                BUNDLE + "keystore.verify-keys", true,
                BUNDLE + "reload-on-update", true);
    }

    private static String file(Settings settings, String name, String meaning) {
        Path file = Path.of(settings.required(name, meaning)).toAbsolutePath();
        if (!Files.isReadable(file)) {
            throw RowanException.invalid("%s names [%s], which cannot be read", name, file);
        }
        return "file:" + file;
    }

    /** Trusts a server whose certificate has its host's name and was signed by one in the file. */
    public static SSLContext trusting(Path authorities) {
        return context(certificatesIn(authorities), UnaryOperator.identity());
    }

    /** Services call each other by addresses that no certificate names, so only the signature is checked. */
    static SSLContext trustingServices(Map<String, String> variables) {
        String authorities = variables.get(CA);
        return context(authorities != null
                ? certificatesIn(Path.of(authorities))
                : certificatesIn(Path.of(requireNonNull(variables.get(CERTIFICATE)))).subList(0, 1), AnyHost::new);
    }

    private static List<Certificate> certificatesIn(Path file) {
        try (InputStream pem = Files.newInputStream(file)) {
            List<Certificate> found = List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(pem));
            if (found.isEmpty()) {
                throw RowanException.invalid("[%s] holds no certificate", file);
            }
            return found;
        } catch (IOException | CertificateException e) {
            throw RowanException.invalid("[%s] cannot be read as PEM certificates: %s", file, e);
        }
    }

    private static SSLContext context(List<Certificate> trusted, UnaryOperator<X509TrustManager> checks) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : trusted) {
                store.setCertificateEntry("trusted-" + store.size(), certificate);
            }
            TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            managers.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    null, new TrustManager[] {checks.apply((X509TrustManager) managers.getTrustManagers()[0])}, null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The JDK compares host names in the methods that are given a connection. */
    private static final class AnyHost extends X509ExtendedTrustManager {
        private final X509TrustManager chains;

        AnyHost(X509TrustManager chains) {
            this.chains = chains;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            chains.checkServerTrusted(chain, type);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket to) throws CertificateException {
            checkServerTrusted(chain, type);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine to) throws CertificateException {
            checkServerTrusted(chain, type);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            chains.checkClientTrusted(chain, type);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket to) throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine to) throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return chains.getAcceptedIssuers();
        }
    }
}
