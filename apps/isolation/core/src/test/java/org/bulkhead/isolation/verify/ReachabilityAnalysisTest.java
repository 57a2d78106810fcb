package org.bulkhead.isolation.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.MaskedValue;
import org.junit.jupiter.api.Test;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Two switches, linked by their ports 9. Hosts are on a/1, a/2 and b/1, and a firewall joins a/7 to a/8. */
class ReachabilityAnalysisTest {
    private static final DeviceId A = DeviceId.deviceId("of:a");
    private static final DeviceId B = DeviceId.deviceId("of:b");
    private static final PortMap WIRING = new PortMap(
            Set.of(port(A, 1), port(A, 2), port(B, 1)),
            Map.of(port(A, 9), port(B, 9), port(B, 9), port(A, 9)),
            Map.of(port(A, 7), port(A, 8), port(A, 8), port(A, 7)));

    private final List<InstalledFlow> rules = new ArrayList<>();
    private final Map<Integer, List<List<FlowAction>>> groups = new HashMap<>();

    @Test
    void aDropInAnotherTableHidesNothing() {
        from(A, 1).applying(List.of(output(2)));
        rule(A, 1, 1000);

        assertThat(ends()).containsExactly("of:a/2");
    }

    @Test
    void aTableThatNoRuleLeadsToDeliversNothing() {
        rule(A, 1, 10).applying(List.of(output(2)));

        assertThat(ends()).isEmpty();
    }

    @Test
    void aDropHidesWhatOnlyALaterTableSelects() {
        from(A, 1).goingTo(1);
        rule(A, 1, 10).matching(HeaderField.DESTINATION_PORT, port(80)).applying(List.of(output(2)));
        assertThat(ends()).containsExactly("of:a/2");

        rule(A, 0, 20).matching(HeaderField.DESTINATION_PORT, HeaderField.DESTINATION_PORT.masked(0, 0xff00));
        assertThat(ends()).isEmpty();
    }

    @Test
    void aDropWithAnUntrackedFieldHidesNothing() {
        from(A, 1).applying(List.of(output(2)));
        rule(A, 0, 20).matchingMore();

        assertThat(ends()).containsExactly("of:a/2");
    }

    @Test
    void metadataDoesNotCrossALink() {
        from(A, 1).writingMetadata(5, -1).goingTo(1);
        rule(A, 1, 10)
                .matching(HeaderField.METADATA, HeaderField.METADATA.exactly(5))
                .applying(List.of(output(9)));
        from(B, 9)
                .matching(HeaderField.METADATA, HeaderField.METADATA.exactly(5))
                .applying(List.of(output(1)));
        assertThat(ends()).isEmpty();

        from(B, 9)
                .matching(HeaderField.METADATA, HeaderField.METADATA.exactly(0))
                .applying(List.of(output(1)));
        assertThat(ends()).containsExactly("of:b/1");
    }

    @Test
    void aLoopThatChangesThePacketsIsFollowedUntilItRepeats() {
        from(A, 1).matching(HeaderField.DESTINATION_PORT, port(1)).applying(List.of(output(9)));
        FlowAction back = FlowAction.output(PortNumber.IN_PORT);
        from(A, 9).applying(List.of(back));
        from(B, 9).matching(HeaderField.DESTINATION_PORT, port(1)).applying(List.of(toPort(2), back));
        from(B, 9).matching(HeaderField.DESTINATION_PORT, port(2)).applying(List.of(output(1), back));

        assertThat(walk()).singleElement().satisfies(delivery -> {
            assertThat(delivery.to).contains(port(B, 1));
            assertThat(delivery.packets).containsEntry(HeaderField.DESTINATION_PORT, "1");
            assertThat(delivery.arriving).containsEntry(HeaderField.DESTINATION_PORT, "2");
        });
    }

    @Test
    void aPortThatIsChangedBehindTheFirewallWasNotInspected() {
        from(A, 1).applying(List.of(output(7)));
        from(A, 8).applying(List.of(output(2), toPort(22), output(2)));

        assertThat(walk()).extracting(delivery -> delivery.inspected).containsExactly(true, false);
    }

    @Test
    void aTagUnderTheOneThatIsRemovedCanBeAnything() {
        from(A, 1)
                .matching(HeaderField.VLAN, HeaderField.VLAN.exactly(0x1014))
                .applying(List.of(FlowAction.popVlan(), output(9)));
        from(B, 9).matching(HeaderField.VLAN, HeaderField.VLAN.exactly(0x101e)).applying(List.of(output(1)));

        assertThat(ends()).containsExactly("of:b/1");
    }

    @Test
    void whatCannotBeFollowedIsReported() {
        from(A, 1).applying(List.of(FlowAction.group(1), FlowAction.group(2), output(5), FlowAction.pushVlan()));
        groups.put(1, List.of(List.of(FlowAction.group(1))));

        assertThat(ends())
                .containsExactly(
                        "chain of more than 8 groups",
                        "group 2, which the switch did not report,",
                        "output to of:a/5, which is neither an access port nor a known link,",
                        "second VLAN tag");
    }

    @Test
    void onlyAFieldWithOneValueIsEvaluated() {
        BigInteger address = BigInteger.ONE;
        from(A, 1)
                .matching(HeaderField.SOURCE, new MaskedValue(128, address, BigInteger.valueOf(-1)))
                .matching(HeaderField.DESTINATION, HeaderField.DESTINATION.masked(0x0a000100, 0xffffff00))
                .applying(List.of(output(2)));

        assertThat(walk()).singleElement().satisfies(delivery -> {
            assertThat(delivery.packets).containsEntry(HeaderField.DESTINATION, "10.0.1.0/255.255.255.0");
            assertThat(delivery.arriving).isEqualTo(Map.of(HeaderField.SOURCE, "::1"));
        });
    }

    private List<Delivery> walk() {
        Map<DeviceId, SwitchSnapshot> switches = new HashMap<>();
        rules.stream()
                .collect(Collectors.groupingBy(rule -> rule.device))
                .forEach((device, held) -> switches.put(device, new SwitchSnapshot(held, groups)));
        return ReachabilityAnalysis.through(switches, WIRING);
    }

    private List<String> ends() {
        return walk().stream()
                .map(delivery -> delivery.opaque.orElseGet(
                        () -> delivery.to.orElseThrow().toString()))
                .collect(Collectors.toList());
    }

    private InstalledFlow rule(DeviceId device, int table, int priority) {
        InstalledFlow rule = new InstalledFlow(device, table, rules.size(), priority);
        rules.add(rule);
        return rule;
    }

    private InstalledFlow from(DeviceId device, int port) {
        return rule(device, 0, 10).matching(HeaderField.IN_PORT, HeaderField.IN_PORT.exactly(port));
    }

    private static FlowAction output(int port) {
        return FlowAction.output(PortNumber.portNumber(port));
    }

    private static FlowAction toPort(int number) {
        return FlowAction.setField(HeaderField.DESTINATION_PORT, port(number), Map.of());
    }

    private static MaskedValue port(int number) {
        return HeaderField.DESTINATION_PORT.exactly(number);
    }

    private static ConnectPoint port(DeviceId device, int number) {
        return new ConnectPoint(device, PortNumber.portNumber(number));
    }
}
