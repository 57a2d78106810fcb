package org.bulkhead.southbound.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRule;

class FlowReconcilerTest implements FlowReconciler.Listener {
    private static final DeviceId S1 = DeviceId.deviceId("of:1");
    private static final DeviceId S2 = DeviceId.deviceId("of:2");

    private final List<String> sent = new ArrayList<>();
    private final List<String> heard = new ArrayList<>();
    private final Queue<Consumer<Set<FlowRule>>> unanswered = new ArrayDeque<>();
    private final FlowReconciler reconciler = new FlowReconciler((rules, add, done) -> {
        sent.add((add ? "add " : "remove ") + rules.size() + " on "
                + rules.get(0).deviceId());
        unanswered.add(done);
    });
    private final FlowRule rule = rule(S1, 1);

    @BeforeEach
    void connect() {
        reconciler.setConnected(S1, true);
        reconciler.setConnected(S2, true);
    }

    @Test
    void aRemovalWaitsForTheAdditionBeforeItButAnotherSwitchDoesNot() {
        install(rule);
        reconciler.remove(rule);
        install(rule(S2, 1));
        assertThat(sent).containsExactly("add 1 on of:1", "add 1 on of:2");

        answer();

        assertThat(sent).endsWith("remove 1 on of:1");
        assertThat(heard).isEmpty();
    }

    @Test
    void aConfirmedFlowThatOnosLacksIsSentAgainWithoutAWordToItsOwner() {
        install(rule);
        answer();
        install(rule(S1, 2));
        answer();
        heard.clear();

        reconciler.resendUnless(S1, stored -> !stored.equals(rule));
        reconciler.flush(0);
        unanswered.remove().accept(Set.of(rule));
        reconciler.tick(1);
        reconciler.tick(1_000);
        reconciler.flush(1_000);

        assertThat(sent).hasSize(3).endsWith("add 1 on of:1");
        assertThat(heard).isEmpty();
        assertThat(reconciler.count(S1)).isEqualTo(2);
    }

    @Test
    void whatPilesUpBehindABatchGoesInOne() {
        install(rule);
        install(rule(S1, 2));
        install(rule(S1, 3));

        answer();

        assertThat(sent).containsExactly("add 1 on of:1", "add 2 on of:1");
    }

    @Test
    void additionsThatLetRemovalsGoFirstNeedNoSecondFlush() {
        reconciler.remove(rule);
        install(rule(S1, 2));
        reconciler.replace(null, List.of(rule(S2, 1)), this);
        reconciler.flushDeferred(0);
        assertThat(sent).containsExactly("remove 1 on of:1");

        unanswered.remove().accept(Set.of());
        reconciler.flushDeferred(0);
        assertThat(sent).containsExactly("remove 1 on of:1", "add 1 on of:1");

        reconciler.replace(null, List.of(rule(S1, 3)), this);
        unanswered.remove().accept(Set.of());
        reconciler.flushDeferred(0);
        assertThat(sent).hasSize(2);
    }

    @Test
    void successNeedsEverySwitch() {
        install(rule, rule(S2, 1));

        answer();
        assertThat(heard).isEmpty();
        answer();
        assertThat(heard).containsExactly("installed");
    }

    @Test
    void aRemovalIsKeptForASwitchThatIsAway() {
        reconciler.remove(rule);
        reconciler.flush(0);
        reconciler.setConnected(S1, false);
        tick(60_000);
        assertThat(sent).hasSize(1);

        reconciler.setConnected(S1, true);
        reconciler.flush(60_000);

        assertThat(sent).containsExactly("remove 1 on of:1", "remove 1 on of:1");
    }

    @Test
    void aLostAnswerIsARefusalAndALateOneChangesNothing() {
        install(rule(S1, 2));
        answer();
        heard.clear();
        install(rule);
        tick(5_001);
        tick(5_101);
        answer();

        assertThat(heard).containsExactly("of:1 did not confirm a rule");
    }

    @Test
    void theSwitchsOwnErrorGivesTheReasonEvenIfItComesLast() {
        install(rule(S1, 2));
        answer();
        install(rule);
        answer(rule);
        tick(1);

        reconciler.rejected(S1, rule.id().value(), true, 2);
        reconciler.remove(rule);
        tick(200);

        assertThat(heard).containsExactly("installed", "the table of of:1 is full (TABLE_FULL)");
        assertThat(reconciler.checkCapacity(List.of(rule), 200)).isPresent();
        assertThat(reconciler.checkCapacity(List.of(rule), 20_000)).isEmpty();
    }

    @Test
    void aLaterTableThatIsFullLeavesRoomInTheFirst() {
        FlowRule later = FlowPriority.REQUEST_MISS
                .newRule(S1)
                .withCookie(7)
                .makePermanent()
                .build();
        install(later);

        reconciler.rejected(S1, 7, true, 2);

        assertThat(heard).containsExactly("the table of of:1 is full (TABLE_FULL)");
        assertThat(reconciler.checkCapacity(List.of(rule), 3)).isEmpty();
    }

    @Test
    void aReplacementNeedsNoRoom() {
        reconciler.setCapacity(1);
        install(rule);

        assertThat(reconciler.checkCapacity(List.of(rule(S1, 1)), 0)).isEmpty();
        assertThat(reconciler.checkCapacity(List.of(rule(S1, 2)), 0)).contains("the table of of:1 is full");
    }

    @Test
    void aBatchThatIsLostJustAfterItsSwitchConnectsIsSentAgainSoon() {
        reconciler.remove(rule);
        install(rule(S1, 2));
        unanswered.remove();

        tick(250);
        answer();
        answer();

        assertThat(sent).containsExactly("remove 1 on of:1", "remove 1 on of:1", "add 1 on of:1");
        assertThat(heard).containsExactly("installed");
    }

    @Test
    void aSwitchThatHasAnsweredIsGivenTimeUntilItsMasterChanges() {
        install(rule);
        answer();
        install(rule(S1, 2));
        tick(4_000);
        assertThat(sent).hasSize(2);

        reconciler.masterChanged(S1);
        tick(4_050);

        assertThat(sent).hasSize(3);
    }

    @Test
    void aSwitchThatNeverAnswersIsGivenUpOn() {
        install(rule);
        for (int now = 0; now < 15_000; now += 50) {
            tick(now);
        }

        assertThat(heard).containsExactly("of:1 did not confirm a rule");
    }

    @Test
    void replacingAnOwnersFlowsRemovesOnlyTheDifference() {
        DesiredFlows first = reconciler.replace(null, List.of(rule, rule(S1, 2)), this);
        reconciler.flush(0);
        answer();

        reconciler.replace(first, List.of(rule, rule(S1, 3)), this);
        reconciler.flush(0);
        answer();

        assertThat(sent).containsExactly("add 2 on of:1", "remove 1 on of:1", "add 2 on of:1");
        assertThat(reconciler.isDesired(S1, rule(S1, 2).id().value())).isFalse();
        assertThat(reconciler.count()).isEqualTo(2);
    }

    @Override
    public void installed() {
        heard.add("installed");
    }

    @Override
    public void refused(String reason) {
        heard.add(reason);
    }

    private void install(FlowRule... rules) {
        reconciler.replace(null, List.of(rules), this);
        reconciler.flush(0);
    }

    private void answer(FlowRule... failed) {
        unanswered.remove().accept(Set.of(failed));
        reconciler.flush(0);
    }

    private void tick(long now) {
        reconciler.tick(now);
        reconciler.flush(now);
    }

    private static FlowRule rule(DeviceId device, int port) {
        return DefaultFlowRule.builder()
                .fromApp(new DefaultApplicationId(1, "test"))
                .forDevice(device)
                .withPriority(1)
                .withSelector(DefaultTrafficSelector.builder()
                        .matchInPort(PortNumber.portNumber(port))
                        .build())
                .makePermanent()
                .build();
    }
}
