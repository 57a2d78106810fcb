package org.bulkhead.isolation.api.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.bulkhead.isolation.review.PolicyTestRunner;
import org.bulkhead.isolation.sim.Damage;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserDocument;
import org.bulkhead.runtime.api.ApiException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;

class PolicyFileTest {
    private static final String YAML = String.join(
            "\n",
            "networks: [10.0.0.0/16, \"fd00::/64\"]",
            "addressSets:",
            "  - name: guests",
            "    addresses: 10.0.9.0/24",
            "services:",
            "  - &erp",
            "    name: erp",
            "    addresses: 10.0.1.13",
            "    ports: [tcp/443, udp/3478-3481]",
            "    attachment: s4/5",
            "    mac: 02:00:00:00:00:13",
            "    groups: [no]",
            "  - <<: *erp",
            "    name: reports",
            "    ports: tcp/8443",
            "rules:",
            "  - {name: office, from: 10.0.1.0/24, services: [erp, reports]}",
            "tests:",
            "  - {name: no-guests, from: $guests, groups: guests, neverReach: erp}",
            "  - {name: office-works, from: 10.0.1.128/25, reach: [erp, reports]}",
            "");

    @Test
    void yamlMeansWhatItsJsonDoesAndReadsBackTheSame() {
        Policy policy = read(YAML);
        NetworkService erp = policy.service("erp").orElseThrow();

        assertThat(erp.groups).containsExactly("no");
        assertThat(erp.attachment.orElseThrow().station()).hasToString("02:00:00:00:00:13 at of:0000000000000004/5");
        assertThat(List.of(
                        erp.accepts(Protocol.TCP, 443),
                        erp.accepts(Protocol.UDP, 3480),
                        erp.accepts(Protocol.UDP, 443),
                        erp.accepts(Protocol.TCP, 3480)))
                .containsExactly(true, true, false, false);
        assertThat(policy.rulesFrom(IpAddress.valueOf("10.0.1.5")))
                .map(rule -> rule.service)
                .containsExactly("erp", "reports");
        assertThat(Policy.read(policy.toJson()).etag)
                .isEqualTo(policy.etag)
                .isEqualTo(read(UserDocument.toYaml(policy.document)).etag);
    }

    @Test
    void aPlainPortStaysWithTheProtocolsThatWereGiven() {
        Policy policy =
                Policy.read(read("services: {name: a, addresses: 10.0.0.1, protocols: [tcp, esp], ports: [80, udp/53]}")
                        .toJson());

        assertThat(policy.toJson().at("/services/0/ports")).hasToString("[\"tcp/80\",\"udp/53\"]");
        assertThat(policy.service("a").orElseThrow().accepts(Protocol.named("50"), 0))
                .isTrue();
    }

    @Test
    void allErrorsComeAtOnceWithTheirEntryAndLine() {
        String faulty = YAML.replace("tcp/8443", "[tcp/70000, 0]\n    colour: red")
                .replace("[erp, reports]}\ntests", "[erp, reports, mail]}\ntests")
                .replace("$guests", "$visitors");

        assertThat(catchThrowable(() -> read(faulty)).getMessage().lines())
                .map(error -> error.replaceFirst(": .* \\(", " ("))
                .containsExactly(
                        "services[1].ports[0] (\"reports\", line 15)",
                        "services[1].ports[1] (\"reports\", line 15)",
                        "services[1].colour (\"reports\", line 16)",
                        "rules[0].services (\"office\", line 18)",
                        "tests[0].from[0] (\"no-guests\", line 20)");
    }

    @Test
    void anErrorInJsonHasItsLineToo() {
        byte[] json = "{\n\"rules\": {\n\"name\": \"r\",\n\"from\": \"10.0.0.1\",\n\"service\": \"web\"}}"
                .getBytes(StandardCharsets.UTF_8);

        assertThatThrownBy(() -> new PolicyFile(
                                UserDocument.read(new ByteArrayInputStream(json), UserDocument.Format.JSON, 1_000))
                        .read(SwitchNames.NONE))
                .hasMessage("rules[0].service: no service is named \"web\" (\"r\", line 5)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "from: 10.0.1.0/24|from: 10.0.0.0/16|tests[0].neverReach|rule office opens erp",
                "groups: [no]|groups: ['*']|tests[0].neverReach|may enable erp",
                "ports: tcp/8443|ports: tcp/1-9000\\n    groups: Guests|tests[0].neverReach|reports, which overlaps erp",
                "from: 10.0.1.0/24|from: 10.0.1.128/26|tests[1].reach|all of erp",
                "s4/5|s9/5|services[0].attachment|no switch is named",
                "name: erp|name: erp\\n    name: x|body, line 8|only once",
                "name: erp|name: !!javax.script.ScriptEngineManager []|body, line 7|not valid YAML",
                "name: erp|name: [|body, line|not valid YAML",
                "addresses: 10.0.9.0/24|addresses: &a [*a]|body, line 4|nested deeper"
            })
    void aFaultOrAFailedTestIsRefusedWithItsCause(String clean, String faulty, String place, String cause) {
        assertThatThrownBy(() -> read(YAML.replace(clean, faulty.replace("\\n", "\n"))))
                .hasMessageStartingWith(place)
                .hasMessageContaining(cause);
    }

    @Test
    void aliasesCannotBlowADocumentUp() {
        StringBuilder text = new StringBuilder("a0: &a0 x\n");
        for (int level = 1; level < 12; level++) {
            text.append("a" + level + ": &a" + level + " [" + ("*a" + (level - 1) + ",").repeat(10) + "]\n");
        }

        assertThatThrownBy(() -> read(text.toString())).hasMessageContaining("over 2000000 values");
    }

    @Test
    void noDamageToYamlThrowsAnythingButARefusal() {
        Random dice = new Random(18);
        int accepted = 0;
        for (int round = 0; round < 3_000; round++) {
            byte[] damaged = Damage.to(YAML.getBytes(StandardCharsets.UTF_8), dice);
            Throwable refusal = catchThrowable(() -> read(damaged));
            accepted += refusal == null ? 1 : 0;
            assertThat(refusal)
                    .as(new String(damaged, StandardCharsets.UTF_8))
                    .matches(thrown -> thrown == null || thrown instanceof ApiException);
        }

        assertThat(accepted).isBetween(300, 2_000);
    }

    private static Policy read(String yaml) {
        return read(yaml.getBytes(StandardCharsets.UTF_8));
    }

    private static Policy read(byte[] yaml) {
        PolicyFile file = new PolicyFile(
                UserDocument.read(new ByteArrayInputStream(yaml), UserDocument.Format.YAML, Policy.MAX_BYTES));
        Policy policy =
                file.read(name -> name.equals("s4") ? List.of(DeviceId.deviceId("of:0000000000000004")) : List.of());
        file.check(() -> PolicyTestRunner.run(policy));
        return policy;
    }
}
