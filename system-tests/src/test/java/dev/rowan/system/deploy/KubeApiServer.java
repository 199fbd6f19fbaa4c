package dev.rowan.system.deploy;

import static org.awaitility.Awaitility.await;

import dev.rowan.service.FreePorts;
import dev.rowan.system.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A real kube-apiserver and its etcd, on loopback. It validates and stores objects, and runs no pod. */
final class KubeApiServer implements AutoCloseable {
    private final List<Process> processes = new ArrayList<>();
    private final Path folder;

    KubeApiServer(Path folder) {
        this.folder = folder;
    }

    void start() throws IOException, GeneralSecurityException {
        List<Integer> ports = FreePorts.find(3);
        String etcd = "http://127.0.0.1:" + ports.get(0);
        String peer = "http://127.0.0.1:" + ports.get(1);
        String api = "https://127.0.0.1:" + ports.get(2);
        String token = UUID.randomUUID().toString();
        Path tokens = Files.writeString(folder.resolve("tokens.csv"), token + ",admin,admin,system:masters\n");
        KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        Path key = Files.writeString(folder.resolve("signing.key"), "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(keys.getPrivate().getEncoded())
                + "\n-----END PRIVATE KEY-----\n");
        launch("etcd", "--data-dir=" + folder.resolve("etcd"), "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd, "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer, "--initial-cluster=default=" + peer);
        launch("kube-apiserver", "--etcd-servers=" + etcd, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
                "--endpoint-reconciler-type=none", "--secure-port=" + ports.get(2), "--cert-dir=" + folder,
                "--token-auth-file=" + tokens, "--authorization-mode=RBAC", "--service-account-key-file=" + key,
                "--service-account-signing-key-file=" + key, "--service-account-issuer=" + api,
                "--service-cluster-ip-range=10.0.0.0/24");
        Files.writeString(folder.resolve("config"), """
                apiVersion: v1
                kind: Config
                clusters: [{name: test, cluster: {server: "%s", certificate-authority: apiserver.crt}}]
                users: [{name: test, user: {token: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: test}}]
                current-context: test
                """.formatted(api, token));
        await().atMost(Duration.ofMinutes(3)).pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> helm("default", "list").orFail());
    }

    private void launch(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addFirst(Programs.find("kubernetes", program));
        processes.addFirst(Programs.start(folder.resolve(program + ".log"), command));
    }

    Programs.Outcome helm(String namespace, String... arguments) {
        Stream<String> target = Stream.of("--kubeconfig=" + folder.resolve("config"), "--namespace=" + namespace);
        return Helm.run(Stream.concat(Stream.of(arguments), target).toArray(String[]::new));
    }

    /** Creates plain objects. They go through a chart made for the purpose, which saves installing kubectl. */
    void create(String namespace, String name, List<Path> manifests) throws IOException {
        Path templates = Files.createDirectories(folder.resolve(name).resolve("templates"));
        Files.writeString(templates.resolveSibling("Chart.yaml"), "{apiVersion: v2, name: plain, version: 1.0.0}");
        for (Path manifest : manifests) {
            Files.copy(manifest, templates.resolve(manifest.getFileName()));
        }
        helm(namespace, "install", name, templates.getParent().toString(), "--create-namespace").orFail();
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
