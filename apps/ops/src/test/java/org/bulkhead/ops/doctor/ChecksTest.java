package org.bulkhead.ops.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficTreatment;

class ChecksTest {
    private static final DeviceId S1 = DeviceId.deviceId("of:0000000000000001");

    @TempDir
    Path folder;

    private final TlsCheck channel = new TlsCheck();

    @ParameterizedTest
    @CsvSource({
        "tlsMode, on, tlsMode is \"on\"",
        "tlsMode, '', tlsMode is \"disabled\"",
        "keyStore, '', keyStore is not set",
        "keyStorePassword, short, keyStorePassword has fewer than 6",
        "trustStorePassword, mistaken, does not open with its password",
        "trustStore, /no/such/file, trustStore \"/no/such/file\" is missing",
    })
    void eachMistakeThatLeavesOpenFlowPlaintextIsNamed(String setting, String value, String cause) throws Exception {
        Map<String, String> settings = tlsSettings();
        settings.put(setting, value);

        assertThat(summary(channel.examine(settings, new Properties(), Map.of(S1, "192.0.2.1:5000"))))
                .startsWith("problem")
                .contains(cause);
    }

    @Test
    void theListenerHasTheLastWord() throws Exception {
        assertThat(withListenerThatAnswers(new byte[] {4, 0, 0, 8, 0, 0, 0, 0})).contains("answers plaintext");
        assertThat(withListenerThatAnswers(new byte[] {21, 3, 3, 0, 2, 2, 10})).isEmpty();
    }

    @Test
    void aChannelFromBeforeTlsIsStillPlaintext() throws Exception {
        channel.noteChannel("192.0.2.1:5000", Map::of, new Properties());

        assertThat(withListenerThatAnswers(new byte[] {21, 3})).contains("connected before TLS");
    }

    @Test
    void stockPasswordsAreFoundPlainOrHashed() throws IOException {
        String hashed = Hashing.sha256().hashString("karaf", UTF_8).toString();
        Path users = Files.writeString(
                folder.resolve("users.properties"),
                "onos = rocks,_g_:admins\nkaraf = {CRYPT}" + hashed + "{CRYPT},admin\nguest = guest2,viewer\n");

        assertThat(DefaultSecretCheck.passwords(users).map(finding -> finding.subject))
                .containsOnly("onos", "karaf");
        assertThat(summary(DefaultSecretCheck.passwords(folder.resolve("absent"))))
                .startsWith("warning");
    }

    @ParameterizedTest
    @CsvSource({",1", "' ',1", "INSECURE!,1", "2f6c1e,0"})
    void aClusterNeedsASecretOfItsOwn(String secret, int findings) {
        assertThat(DefaultSecretCheck.clusterSecret(secret)).hasSize(findings);
    }

    @Test
    void fwdConflictsOnlyWithIsolation() {
        Set<String> active = Set.of("org.onosproject.fwd", "org.onosproject.drivers");

        assertThat(new ForeignAppCheck(true).apps(active).map(finding -> finding.subject))
                .containsExactly("org.onosproject.fwd");
        assertThat(new ForeignAppCheck(false).apps(active)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "true, 1, 2, problem",
        "true, 50000, , warning",
        "true, 1, , warning",
        "true, 0, , ''",
        "true, 50000, CONTROLLER, ''",
        "false, 10, 2, ''",
        "false, 50000, 2, warning",
    })
    void foreignRulesAreRatedByTheirActions(boolean isolating, int priority, String output, String severity) {
        TrafficTreatment.Builder treatment = DefaultTrafficTreatment.builder();
        if (output != null) {
            treatment.setOutput(PortNumber.fromString(output));
        }
        FlowRule rule = DefaultFlowRule.builder()
                .forDevice(S1)
                .fromApp(new DefaultApplicationId(9, "other"))
                .withPriority(priority)
                .withTreatment(treatment.build())
                .makePermanent()
                .build();

        assertThat(summary(new ForeignAppCheck(isolating).rules("other", List.of(rule)))
                        .split(":")[0])
                .isEqualTo(severity);
    }

    @Test
    void aSwitchIsCheckedForItsFeaturesAndItsTable() {
        SwitchCheck state = new SwitchCheck(S1);
        state.failMode = "secure";
        assertThat(summary(state.findings())).startsWith("problem").contains("older than 1.3");
        state.hasOpenFlow13 = true;
        assertThat(summary(state.findings())).startsWith("warning").contains("no meters");
        state.hasMeters = true;
        state.capacity = 1000;
        state.rules = 799;
        assertThat(state.findings()).isEmpty();
        state.rules = 800;
        assertThat(summary(state.findings())).isEqualTo("warning: Its table holds 800 of 1000 rules.");
        state.refusedRules = true;
        assertThat(summary(state.findings())).startsWith("problem").contains("was full");
    }

    private String withListenerThatAnswers(byte[] answer) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Map<String, String> settings = tlsSettings();
            settings.put("openflowPorts", listener.getLocalPort() + ",1");
            CompletableFuture<String> found = CompletableFuture.supplyAsync(
                    () -> summary(channel.examine(settings, new Properties(), Map.of(S1, "192.0.2.1:5000"))));
            listener.setSoTimeout(60_000);
            try (Socket caller = listener.accept()) {
                caller.getOutputStream().write(answer);
                return found.get();
            }
        }
    }

    private Map<String, String> tlsSettings() throws Exception {
        Path file = folder.resolve("store.jks");
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        try (OutputStream out = Files.newOutputStream(file)) {
            store.store(out, "secret".toCharArray());
        }
        Map<String, String> settings = new HashMap<>(Map.of("tlsMode", "strict"));
        for (String name : List.of("keyStore", "trustStore")) {
            settings.putAll(Map.of(name, file.toString(), name + "Password", "secret"));
        }
        return settings;
    }

    private static String summary(Stream<DoctorFinding> findings) {
        return findings.map(finding -> finding.severity + ": " + finding.message)
                .collect(Collectors.joining("\n"));
    }
}
