package org.bulkhead.isolation.api.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bulkhead.isolation.sim.Campus.policy;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.review.PolicyDiff;
import org.bulkhead.isolation.review.PolicyLinter;
import org.bulkhead.isolation.review.PolicyProposal;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;

class PolicyTest {
    private static final String WEB = "{'name': 'web', 'addresses': ['10.0.1.10', 'fd00::a'], 'protocols': ['tcp'],"
            + " 'ports': [80], 'attachment': 'of:000000000000000a/2', 'mac': '02:00:00:00:00:ab'}";
    private static final String GATEWAY =
            "'routers': {'name': 'gw', 'addresses': '10.0.0.1', 'attachment': 'of:0000000000000001/9', 'prefixes': '0.0.0.0/0'}";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'tcp'|' TCP '",
                "['tcp']|'tcp'",
                "[80]|['80']",
                "[80]|'80-80'",
                "[80]|80.0",
                "10.0.1.10|10.0.1.10/32",
                "fd00::a|FD00:0::A",
                "of:000000000000000a|OF:000000000000000A",
                "02:00:00:00:00:ab|02-00-00-00-00-AB",
                "02:00:00:00:00:ab|0200.0000.00ab",
                "'mac'|'vlan': null, 'mac'"
            })
    void anotherSpellingMeansTheSame(String clean, String other) {
        assertThat(withService(WEB.replace(clean, other)).etag).isEqualTo(withService(WEB).etag);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "[80]|[70000]|services[0].ports[0]|65535",
                "[80]|[0]|services[0].ports[0]|65535",
                "[80]|[80.5]|services[0].ports[0]|65535",
                "[80]|['90-80']|services[0].ports[0]|rising",
                "[80]|[]|services[0].ports|need ports",
                "'tcp'|'icmp'|services[0].ports|ICMP has no ports",
                "'tcp'|'http'|services[0].protocols[0]|[tcp, udp, icmp, ipip, gre, esp",
                "'ports'|'port'|services[0].port|unknown field",
                "10.0.1.10|10.0.1.10/24|services[0].addresses[0]|10.0.1.10 or 10.0.1.0/24",
                "10.0.1.10|10.0.1.010|services[0].addresses[0]|octal",
                "10.0.1.10|web.example|services[0].addresses[0]|not an IPv4 or IPv6 address",
                "of:000000000000000a/2|s4/2|services[0].attachment|of:0000000000000004/2",
                "02:00|01:00|services[0].mac|group address",
                "'mac'|'vlan': 4095, 'mac'|services[0].vlan|4094",
                "'mac'|'router': 'gw', 'mac'|services[0].router|not both",
                "'web'|'w b'|services[0].name|letters",
                "'name': 'web',|'name': 'web', 'name': 'x',|body, line 1|Duplicate field"
            })
    void aFaultIsRefusedWithItsPlaceAndCause(String clean, String faulty, String place, String cause) {
        assertThatThrownBy(() -> withService(WEB.replace(clean, faulty)))
                .isInstanceOf(ApiException.class)
                .hasMessageStartingWith(place)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "TCP,79,''",
        "TCP,80,web wide",
        "TCP,81,wide",
        "TCP,443,web wide",
        "TCP,444,''",
        "UDP,80,''",
        "ICMP,0,ping"
    })
    void aConnectionIsToTheServicesWhoseProtocolAndPortsItFits(Protocol protocol, int port, String names) {
        Policy policy = policy(
                "{'services': [{'name': 'wide', 'addresses': '10.0.1.0/24', 'protocols': 'tcp', 'ports': '80-443'},"
                        + " {'name': 'web', 'addresses': '10.0.1.10', 'protocols': 'tcp', 'ports': [443, 80]},"
                        + " {'name': 'ping', 'addresses': '10.0.1.10', 'protocols': 'icmp'}]}");
        FiveTuple connection =
                new FiveTuple(protocol, IpAddress.valueOf("10.0.0.11"), 0, IpAddress.valueOf("10.0.1.10"), port);

        assertThat(policy.servicesFor(connection).stream()
                        .map(service -> service.name)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(names);
    }

    @Test
    void entriesThatContradictEachOtherAreRefused() {
        assertThatThrownBy(() -> withService(WEB + "," + WEB.replace("web", "WEB")))
                .hasMessage("services[1].name: \"WEB\" is used twice");
        assertThatThrownBy(() -> withService(WEB + "," + WEB.replace("web", "x").replace("/2", "/3")))
                .hasMessage("services[1].addresses: 10.0.1.10 is put somewhere else by services[0].addresses\n"
                        + "services[1].addresses: fd00::a is put somewhere else by services[0].addresses");
        assertThatThrownBy(() -> policy("{'dhcpServers': '10.0.1.1'}")).hasMessageStartingWith("dhcpServers[0]");
    }

    @Test
    void aNewerVersionIsRefusedForThatAndNotForItsFields() {
        assertThatThrownBy(() -> policy("{'version': 2, 'zones': []}")).hasMessageStartingWith("version");
    }

    @ParameterizedTest
    @ValueSource(strings = {"javascript:alert(1)", "https://a/\\r\\nSet-Cookie: x", "portal"})
    void thePortalMustBeAPlainUrlSinceItGoesIntoAHeader(String url) {
        assertThatThrownBy(() -> policy("{'portal': '" + url + "'}")).hasMessageStartingWith("portal");
    }

    @Test
    void tooManyServicesAreRefusedBeforeAnyIsRead() {
        assertThatThrownBy(() -> withService(String.join(",", Collections.nCopies(100_001, "{}"))))
                .hasMessage("services: 100001 entries are more than the limit of 100000");
    }

    @Test
    void whatIsWrittenReadsBackTheSame() {
        Policy policy = policy("{'services': " + WEB + ", 'networks': '10.0.0.0/16', 'auditMode': '::/0', " + GATEWAY
                + ", 'pins': {'addresses': '10.0.2.0/24', 'attachment': 'of:0000000000000002/1', 'vlan': 7}}");

        assertThat(Policy.read(policy.toJson()).toJson()).isEqualTo(policy.toJson());
        assertThat(policy.toJson().at("/pins/0/vlan").asInt()).isEqualTo(7);
    }

    @Test
    void aServiceBehindTheDefaultRouteDoesNotCoverTheCampus() {
        Policy policy = policy("{'networks': '10.0.0.0/16', " + GATEWAY + ", 'services': {'name': 'internet',"
                + " 'addresses': '0.0.0.0/0', 'protocols': 'tcp', 'ports': 443, 'router': 'gw'}}");

        assertThat(policy.servicesAt(IpAddress.valueOf("192.0.2.1"))).hasSize(1);
        assertThat(policy.servicesAt(IpAddress.valueOf("10.0.0.12"))).isEmpty();
        assertThat(policy.servicesAt(IpAddress.valueOf("10.0.0.1"))).isEmpty();
    }

    @Test
    void theReviewTellsShadowingFromOverlap() {
        String wide = WEB.replace("web", "wide").replace("[80]", "'1-100'");
        String partly = WEB.replace("web", "partly").replace("[80]", "'100-200'");

        assertThat(PolicyLinter.warnings(withService(WEB))).isEmpty();
        assertThat(PolicyLinter.warnings(withService(WEB + "," + wide + "," + partly)))
                .containsExactly(
                        "service web is shadowed by wide: a grant for wide opens all of it",
                        "services wide and partly overlap: a grant for one opens part of the other");
    }

    @Test
    void aProposalIsAValidPolicyThatAllowsWhatWasSeenAndThenAddsNothing() {
        FiveTuple ping = new FiveTuple(Protocol.ICMP, IpAddress.valueOf("fd00::1"), 0, IpAddress.valueOf("fd00::"), 0);
        List<Observation> seen = List.of(new Observation(Observation.Kind.CONNECTION, ping, 1, 0, 0, true));

        Policy proposed = Policy.read(Json.tree(PolicyProposal.of(withService(WEB), seen, List.of(), List.of())));

        assertThat(proposed.rulesFrom(ping.source))
                .singleElement()
                .extracting(rule -> rule.service)
                .isEqualTo(proposed.servicesFor(ping).get(0).name);
        assertThat(Json.tree(PolicyProposal.of(proposed, seen, List.of(), List.of())))
                .isEqualTo(proposed.toJson());
    }

    @Test
    void aDifferenceNamesWhatChanged() {
        assertThat(PolicyDiff.between(withService(WEB), policy("{'auditMode': '::/0'}")))
                .isEqualTo("services removed: web; auditMode now [\"::/0\"]");
    }

    private static Policy withService(String entries) {
        return policy("{'services': [" + entries + "]}");
    }
}
