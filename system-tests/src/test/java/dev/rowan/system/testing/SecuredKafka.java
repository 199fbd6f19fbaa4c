package dev.rowan.system.testing;

import dev.rowan.service.FreePorts;
import dev.rowan.standalone.EmbeddedKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/** A broker in this process with three doors: one open, one behind SASL and TLS, one that sends clients elsewhere. */
public final class SecuredKafka implements AutoCloseable {
    public static final String USER = "ann";
    public static final String PASSWORD = "hunter-22";

    private static final String STORE_PASSWORD = "for-the-test";

    private final EmbeddedKafka kafka;
    private final List<Integer> ports = FreePorts.find(3);
    private final String certificate;

    /** @param elsewhere the port that {@link #misleading} advertises */
    public SecuredKafka(Path folder, int elsewhere) throws IOException, GeneralSecurityException {
        Path keys = Files.createDirectories(folder).resolve("keys.p12");
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-genkeypair",
                "-alias", "broker", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:127.0.0.1",
                "-keystore", keys.toString(), "-storepass", STORE_PASSWORD).start().onExit().join();
        byte[] encoded =
                KeyStore.getInstance(keys.toFile(), STORE_PASSWORD.toCharArray()).getCertificate("broker").getEncoded();
        certificate = "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(encoded)
                + "\n-----END CERTIFICATE-----";

        kafka = new EmbeddedKafka(folder.resolve("data"));
        String controller = "127.0.0.1:" + ports.get(2);
        String doors = "PLAINTEXT://" + open() + ",SECURED://" + secured() + ",MISLEADING://";
        kafka.start(Map.of(
                "controller.quorum.voters", "1@" + controller,
                "listeners", doors + misleading() + ",CONTROLLER://" + controller,
                "advertised.listeners", doors + "127.0.0.1:" + elsewhere,
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,SECURED:SASL_SSL,MISLEADING:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512",
                "listener.name.secured.plain.sasl.jaas.config",
                PlainLoginModule.class.getName() + " required user_" + USER + "=\"" + PASSWORD + "\";",
                "listener.name.secured.scram-sha-512.sasl.jaas.config", ScramLoginModule.class.getName() + " required;",
                "ssl.keystore.location", keys.toString(),
                "ssl.keystore.password", STORE_PASSWORD));
    }

    public String open() {
        return kafka.address();
    }

    public String secured() {
        return "127.0.0.1:" + ports.get(0);
    }

    public String misleading() {
        return "127.0.0.1:" + ports.get(1);
    }

    /** The consumerProperties for the secured door. */
    public Map<String, String> login(String mechanism, String password) {
        return Map.of(
                "bootstrap.servers", secured(),
                "security.protocol", "SASL_SSL",
                "sasl.mechanism", mechanism,
                "sasl.jaas.config",
                PlainLoginModule.class.getName() + " required username='" + USER + "' password='" + password + "';",
                "ssl.truststore.certificates", certificate);
    }

    @Override
    public void close() {
        kafka.close();
    }
}
