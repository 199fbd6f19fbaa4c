package dev.rowan.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.system.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The chart and the plain manifests, against a real kube-apiserver. */
@Timeout(600)
class ChartTest {
    private static final Path RESOURCES = Programs.CHECKOUT.resolve("system-tests/src/test/resources/deploy");
    private static final String TRIAL = "--values=helm/values-trial.yaml";
    private static final String EVERYTHING = "--values=" + RESOURCES.resolve("values-everything.yaml");
    private static KubeApiServer kubernetes;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        kubernetes = new KubeApiServer(folder);
        kubernetes.start();
        kubernetes.create("setup", "setup", List.of(RESOURCES.resolve("cluster.yaml")));
    }

    @AfterAll
    static void stop() {
        kubernetes.close();
    }

    @Test
    void theChartPassesLint() {
        assertThat(Helm.run("lint", "helm", "--strict", TRIAL).orFail()).contains("0 chart(s) failed");
        assertThat(Helm.run("lint", "helm", "--strict", EVERYTHING).orFail()).contains("0 chart(s) failed");
    }

    @Test
    void aTrialInstallsAndUpgradesToProductionWithTheSameSecrets() {
        String installed = kubernetes.helm("restricted", "install", "analytics", "helm", TRIAL).orFail();
        JsonNode secrets = Helm.find(installed(), "Secret", "analytics-rowan").path("data");

        String upgraded = kubernetes.helm("restricted", "upgrade", "analytics", "helm", EVERYTHING).orFail();

        assertThat(installed + upgraded).contains("REVISION: 2").doesNotContain("PodSecurity");
        assertThat(secrets.values()).hasSize(3).doesNotHaveDuplicates();
        assertThat(Helm.find(installed(), "Secret", "analytics-rowan").path("data")).isEqualTo(secrets);
        assertThat(installed()).extracting(object -> object.path("kind").asString()).contains(
                "HorizontalPodAutoscaler", "Ingress", "NetworkPolicy", "PodDisruptionBudget", "PrometheusRule",
                "ServiceMonitor", "ConfigMap");
        assertThat(Helm.find(installed(), "StatefulSet", "analytics-rowan-segment").toString())
                .contains("{\"name\":\"ROWAN_MAX_UPLOAD_MIB\",\"value\":\"2000000\"}")
                .contains("{\"name\":\"ROWAN_LOG_FORMAT\",\"value\":\"text\"}");
    }

    private static List<JsonNode> installed() {
        return Helm.objects(kubernetes.helm("restricted", "get", "manifest", "analytics").orFail());
    }

    @ParameterizedTest
    @CsvSource({
        "query.replicas=0, /query/replicas", "segment.heep=1g, heep", "settings.PATH=/bin, PATH",
        "trial.enabled=false, values-trial.yaml", "ingress.enabled=true, ingress.host"
    })
    void aMistakenValueIsRefusedByName(String value, String name) {
        Programs.Outcome refusal = Helm.run("template", "helm", TRIAL, "--set", value);

        assertThat(refusal.status()).isNotZero();
        assertThat(refusal.output()).contains(name);
    }

    @Test
    void thePlainManifestsAreCurrentAndValid(@TempDir Path rendered) throws IOException {
        Programs.run(List.of("env", "HELM=" + Helm.PROGRAM, "scripts/render-manifests", rendered.toString())).orFail();

        assertThat(Programs.run(List.of("diff", "--recursive", "k8s", rendered.toString())).output())
                .as("what scripts/render-manifests would change")
                .isEmpty();
        try (Stream<Path> manifests = Files.list(rendered)) {
            kubernetes.create("rowan", "plain", manifests.toList());
        }
    }
}
