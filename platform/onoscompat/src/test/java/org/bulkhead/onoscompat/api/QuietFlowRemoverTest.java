package org.bulkhead.onoscompat.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPv6;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowEntry;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleOperation;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStore;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowModCommand;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.match.MatchField;

class QuietFlowRemoverTest {
    private static final int UNREPORTED = 20_000;
    private static final int REPORTED = 30_000;
    private static final DeviceId HERE = DeviceId.deviceId("of:0000000000000001");
    private static final DeviceId ELSEWHERE = DeviceId.deviceId("of:0000000000000002");

    private final List<String> steps = new ArrayList<>();
    private final List<OFFlowMod> toSwitch = new ArrayList<>();
    private final Map<FlowRule, FlowEntry> stored = new HashMap<>();
    private int pollSeconds = 5;
    private FlowRuleOperations batch;
    private OpenFlowSwitch sw = channel();
    private long now = 1_800_000_000_000L;

    private final QuietFlowRemover removal = new QuietFlowRemover(
            new OnosFlowSender(fake(FlowRuleService.class, (method, operations) -> {
                batch = (FlowRuleOperations) operations;
                return steps.add("apply");
            })),
            rule -> rule.priority() == UNREPORTED,
            fake(
                    FlowRuleStore.class,
                    (method, rule) -> method.equals("getFlowEntry") ? stored.get(rule) : removeFromStore(rule)),
            fake(EventDeliveryService.class, (method, event) -> steps.add("" + ((FlowRuleEvent) event).type())),
            fake(OpenFlowController.class, (method, dpid) -> sw),
            new PollSuppression(() -> pollSeconds),
            Runnable::run,
            () -> now);

    private final FlowRule first = rule(HERE, UNREPORTED, 1);
    private final FlowRule second = rule(HERE, UNREPORTED, 2);

    @Test
    void aFewRulesAreLeftToOnos() {
        send(false, first);
        batch.callback().onSuccess(batch);

        assertThat(steps).containsExactly("apply", "0 failed");
    }

    @Test
    void afterManyARuleIsOverwrittenFirstAndStruckOnlyOnceItsRemovalIsConfirmed() {
        removeMany(ELSEWHERE);

        send(false, first);
        assertThat(steps).containsExactly("send", "apply");
        batch.callback().onSuccess(batch);

        assertThat(steps).endsWith("apply", "strike", "RULE_REMOVED", "0 failed");
        OFFlowMod placeholder = toSwitch.get(0);
        assertThat(placeholder.getFlags()).isEmpty();
        assertThat(placeholder.getHardTimeout()).isPositive();
        assertThat(placeholder.getMatch().get(MatchField.ICMPV6_TYPE).getValue())
                .isEqualTo((short) 128);
    }

    @Test
    void onABusySwitchOnosRemovesOneStoredRuleWhoseBarrierConfirmsTheOthers() {
        FlowRule unknown = rule(HERE, UNREPORTED, 3);
        stored.remove(unknown);
        removeMany(HERE);

        send(false, unknown, first, second);

        assertThat(steps).containsExactly("RULE_REMOVE_REQUESTED", "send", "apply");
        assertThat(givenToOnos()).containsExactlyInAnyOrder(unknown, first);
        assertThat(stored.get(second).state()).isEqualTo(FlowEntry.FlowEntryState.PENDING_REMOVE);
        assertThat(toSwitch)
                .extracting(OFFlowMod::getCommand)
                .containsExactly(OFFlowModCommand.ADD, OFFlowModCommand.ADD, OFFlowModCommand.DELETE_STRICT);
        assertThat(toSwitch.get(2).getMatch()).isEqualTo(toSwitch.get(1).getMatch());
        assertThat(toSwitch.get(2).getPriority()).isEqualTo(second.priority());
        batch.callback().onSuccess(batch);
        assertThat(stored).doesNotContainKeys(first, second);
    }

    @Test
    void onosGoesOnSeeingEnoughOfABusySwitchNotToPollIt() {
        FlowRule[] hundred = new FlowRule[100];
        for (int i = 0; i < hundred.length; i++) {
            hundred[i] = rule(HERE, UNREPORTED, 1 + i);
        }
        removeMany(HERE);

        int seen = 0;
        for (long end = now + 10_000; now < end; now += 50) {
            send(false, hundred);
            seen += givenToOnos().size();
        }

        assertThat(seen).isBetween(10_500, 11_500);
    }

    @Test
    void onAQuietSwitchDeletionsGoPastOnosOnlyOnceItsPollsAreTurnedDown() {
        removeMany(ELSEWHERE);

        send(false, first, second);
        assertThat(givenToOnos()).containsExactlyInAnyOrder(first, second);

        pollSeconds = 3600;
        send(false, first, second);
        assertThat(givenToOnos()).containsExactly(first);
    }

    @Test
    void aFailedRemovalFailsWholeAndStaysInTheStoreOrOnosWouldNotSendItAgain() {
        removeMany(HERE);

        send(false, first, second);
        batch.callback().onError(batch);

        assertThat(steps).endsWith("apply", "2 failed");
    }

    @Test
    void aBarrierOnANewChannelConfirmsNothing() {
        removeMany(HERE);

        send(false, first, second);
        sw = channel();
        batch.callback().onSuccess(batch);

        assertThat(steps).endsWith("apply", "2 failed");
    }

    @Test
    void aBypassIsAlwaysReportedAndAnAdditionIsNeverTouched() {
        removeMany(HERE);

        send(false, rule(HERE, REPORTED, 1), rule(HERE, REPORTED, 2));
        assertThat(givenToOnos()).hasSize(2);
        batch.callback().onSuccess(batch);
        send(true, first, second);
        assertThat(givenToOnos()).hasSize(2);
        batch.callback().onSuccess(batch);

        assertThat(steps).containsExactly("apply", "0 failed", "apply", "0 failed");
    }

    @Test
    void anOrphanWithAnotherMatchIsLeftToOnos() {
        FlowRule foreign = DefaultFlowRule.builder()
                .forDevice(HERE)
                .withCookie(1)
                .withPriority(first.priority())
                .withSelector(
                        DefaultTrafficSelector.builder().matchIPDscp((byte) 1).build())
                .makePermanent()
                .build();
        stored.put(foreign, new DefaultFlowEntry(foreign));
        removeMany(HERE);

        send(false, first, foreign, second);

        assertThat(givenToOnos()).containsExactlyInAnyOrder(first, foreign);
    }

    private void removeMany(DeviceId device) {
        removal.send(Collections.nCopies(1_000, rule(device, UNREPORTED, 999)), false, failures -> {});
        steps.clear();
        toSwitch.clear();
    }

    private void send(boolean add, FlowRule... rules) {
        removal.send(List.of(rules), add, failures -> steps.add(failures.size() + " failed"));
    }

    private List<FlowRule> givenToOnos() {
        return List.of(
                batch.stages().get(0).stream().map(FlowRuleOperation::rule).toArray(FlowRule[]::new));
    }

    private FlowRuleEvent removeFromStore(Object rule) {
        steps.add("strike");
        return new FlowRuleEvent(FlowRuleEvent.Type.RULE_REMOVED, stored.remove(rule));
    }

    private OpenFlowSwitch channel() {
        return fake(OpenFlowSwitch.class, (method, messages) -> {
            if (method.equals("sendMsg")) {
                steps.add("send");
                ((List<?>) messages).forEach(message -> toSwitch.add((OFFlowMod) message));
            }
            return OFFactories.getFactory(OFVersion.OF_13);
        });
    }

    /** One that ONOS has stored. */
    private FlowRule rule(DeviceId device, int priority, int port) {
        FlowRule rule = DefaultFlowRule.builder()
                .withCookie(7L << 48)
                .forDevice(device)
                .withPriority(priority)
                .withSelector(DefaultTrafficSelector.builder()
                        .matchInPort(PortNumber.portNumber(port))
                        .matchEthType(Ethernet.TYPE_IPV6)
                        .matchIPProtocol(IPv6.PROTOCOL_ICMP6)
                        .matchIcmpv6Type(ICMP6.ECHO_REQUEST)
                        .build())
                .makePermanent()
                .build();
        stored.put(rule, new DefaultFlowEntry(rule));
        return rule;
    }

    /** Answers every method from its name and its first argument, or null. */
    private static <T> T fake(Class<T> service, BiFunction<String, Object, Object> answer) {
        return Reflection.newProxy(
                service,
                (self, method, arguments) -> answer.apply(method.getName(), arguments == null ? null : arguments[0]));
    }
}
