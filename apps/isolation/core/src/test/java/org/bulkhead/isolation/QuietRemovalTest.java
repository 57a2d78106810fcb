package org.bulkhead.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.bulkhead.common.flow.Band;
import org.junit.jupiter.api.Test;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPv6;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStore;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFlowAdd;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.match.MatchField;

class QuietRemovalTest {
    private final List<String> steps = new ArrayList<>();
    private final List<Object> toSwitch = new ArrayList<>();
    private FlowRuleOperations batch;

    private final OpenFlowSwitch sw = fake(OpenFlowSwitch.class, messages -> {
        if (messages != null) {
            steps.add("overwrite");
            toSwitch.addAll((List<?>) messages);
        }
        return OFFactories.getFactory(OFVersion.OF_13);
    });
    private final QuietRemoval removal = new QuietRemoval(
            fake(FlowRuleService.class, operations -> {
                batch = (FlowRuleOperations) operations;
                return steps.add("apply");
            }),
            fake(FlowRuleStore.class, entry -> {
                steps.add("strike");
                return new FlowRuleEvent(FlowRuleEvent.Type.RULE_REMOVED, (FlowRule) entry);
            }),
            fake(EventDeliveryService.class, event -> steps.add("tell listeners")),
            fake(OpenFlowController.class, dpid -> sw),
            Runnable::run);

    @Test
    void aFewRulesAreLeftToOnos() {
        send(rule(Band.CONNECTION), false);
        batch.callback().onSuccess(batch);

        assertThat(steps).containsExactly("apply", "0 failed");
    }

    @Test
    void afterManyARuleIsOverwrittenFirstAndStruckOnlyOnceItsRemovalIsConfirmed() {
        removeMany();

        send(rule(Band.CONNECTION), false);
        assertThat(steps).containsExactly("overwrite", "apply");
        batch.callback().onSuccess(batch);

        assertThat(steps).endsWith("apply", "strike", "tell listeners", "0 failed");
        OFFlowAdd standIn = (OFFlowAdd) toSwitch.get(0);
        assertThat(standIn.getFlags()).isEmpty();
        assertThat(standIn.getHardTimeout()).isPositive();
        assertThat(standIn.getMatch().get(MatchField.ICMPV6_TYPE).getValue()).isEqualTo((short) 128);
    }

    @Test
    void aFailedRemovalStaysInTheStoreOrOnosWouldNotSendItAgain() {
        removeMany();

        send(rule(Band.CONNECTION), false);
        batch.callback().onError(batch);

        assertThat(steps).containsExactly("overwrite", "apply", "1 failed");
    }

    @Test
    void aBypassIsAlwaysReportedAndAnAdditionIsNeverTouched() {
        removeMany();

        send(rule(Band.BYPASS), false);
        batch.callback().onSuccess(batch);
        send(rule(Band.CONNECTION), true);
        batch.callback().onSuccess(batch);

        assertThat(steps).containsExactly("apply", "0 failed", "apply", "0 failed");
    }

    /** Uses up the reports of the next minutes. */
    private void removeMany() {
        removal.send(Collections.nCopies(100_000, rule(Band.CONNECTION)), false, failures -> {});
        steps.clear();
    }

    private void send(FlowRule rule, boolean add) {
        removal.send(List.of(rule), add, failures -> steps.add(failures.size() + " failed"));
    }

    private static FlowRule rule(Band band) {
        return DefaultFlowRule.builder()
                .withCookie(7L << 48)
                .forDevice(DeviceId.deviceId("of:0000000000000001"))
                .withPriority(band.priority())
                .withSelector(DefaultTrafficSelector.builder()
                        .matchEthType(Ethernet.TYPE_IPV6)
                        .matchIPProtocol(IPv6.PROTOCOL_ICMP6)
                        .matchIcmpv6Type(ICMP6.ECHO_REQUEST)
                        .build())
                .makePermanent()
                .build();
    }

    /** Answers every method from its first argument, or from null. */
    private static <T> T fake(Class<T> service, Function<Object, Object> answer) {
        return Reflection.newProxy(
                service, (self, method, arguments) -> answer.apply(arguments == null ? null : arguments[0]));
    }
}
