package org.bulkhead.onoscompat.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowEntry;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowEntry.FlowEntryState;
import org.onosproject.net.flow.FlowRule;

class FlowReplayTest {
    private static final FlowRule OLD = rule(1, 1);
    private static final FlowRule REROUTED = rule(1, 2);

    private final DefaultFlowEntry stored = new DefaultFlowEntry(OLD);
    private final FlowReplay replay = new FlowReplay();

    @Test
    void aRerouteIsRepeatedWithWhatIsLeftOfItsTimeout() {
        assertThat(corrections(change(REROUTED, true, 2_000), change(OLD, true, 1)))
                .containsExactly("ADD 1 [OUTPUT:2] 92");
    }

    @Test
    void aRevocationThatTheCopyLackedIsRepeatedInEachRoundUntilItIsTakenBack() {
        FlowChange revocation = change(OLD, false, 1);
        assertThat(corrections(change(OLD, true, 1), revocation)).containsExactly("REMOVE 1 [OUTPUT:1] 100");
        stored.setState(FlowEntryState.PENDING_REMOVE);
        assertThat(corrections()).containsExactly("REMOVE 1 [OUTPUT:1] 100");
        assertThat(corrections(change(OLD, true, 10_000))).containsExactly("ADD 1 [OUTPUT:1] 100");
    }

    @Test
    void anOlderChangeThatComesInALaterRoundDoesNotUndoARevocation() {
        corrections(change(OLD, false, 2));
        assertThat(corrections(change(OLD, true, 1))).containsExactly("REMOVE 1 [OUTPUT:1] 100");
    }

    @Test
    void aRevocationThatTheCopyHasIsNotRepeated() {
        stored.setState(FlowEntryState.PENDING_REMOVE);
        assertThat(corrections(change(OLD, false, 1))).isEmpty();
    }

    @Test
    void aFlowThatWasGrantedAgainIsNotLeftToBeRemoved() {
        assertThat(corrections(change(OLD, true, 1))).isEmpty();
        stored.setState(FlowEntryState.PENDING_REMOVE);
        assertThat(corrections(change(OLD, true, 1))).containsExactly("ADD 1 [OUTPUT:1] 91");
    }

    @Test
    void aSuccessorWithAnotherCookieFollowsTheRemoval() {
        assertThat(corrections(change(OLD, false, 1), change(rule(2, 2), true, 2)))
                .containsExactly("REMOVE 1 [OUTPUT:1] 100", "ADD 2 [OUTPUT:2] 91");
    }

    @Test
    void aNodeThatMissedLaterChangesNeitherUndoesThemNorBringsAFlowBack() {
        assertThat(corrections(change(REROUTED, true, -1))).isEmpty();
        assertThat(corrections(change(rule(2, 2), true, 1))).isEmpty();
    }

    private FlowChange change(FlowRule rule, boolean add, long millisAfterStored) {
        return new FlowChange(rule, add, stored.created() + millisAfterStored);
    }

    /** Each stage must have one. */
    private List<String> corrections(FlowChange... changes) {
        return replay
                .next(
                        Stream.of(changes),
                        rule -> rule.id().equals(stored.id()) ? stored : null,
                        stored.created() + 10_000)
                .build()
                .stages()
                .stream()
                .filter(stage -> !stage.isEmpty())
                .map(Iterables::getOnlyElement)
                .map(step -> step.type() + " " + step.rule().id().value() + " "
                        + step.rule().treatment().allInstructions() + " "
                        + step.rule().hardTimeout())
                .collect(Collectors.toList());
    }

    private static FlowRule rule(long cookie, int port) {
        return DefaultFlowRule.builder()
                .forDevice(DeviceId.deviceId("of:1"))
                .withCookie(cookie)
                .withPriority(1)
                .withTreatment(DefaultTrafficTreatment.builder()
                        .setOutput(PortNumber.portNumber(port))
                        .build())
                .withHardTimeout(100)
                .makePermanent()
                .build();
    }
}
