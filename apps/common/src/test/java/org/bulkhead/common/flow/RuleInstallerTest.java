package org.bulkhead.common.flow;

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

class RuleInstallerTest implements RuleInstaller.Listener {
    private static final DeviceId S1 = DeviceId.deviceId("of:1");
    private static final DeviceId S2 = DeviceId.deviceId("of:2");

    private final List<String> sent = new ArrayList<>();
    private final List<String> heard = new ArrayList<>();
    private final Queue<Consumer<Set<FlowRule>>> unanswered = new ArrayDeque<>();
    private final RuleInstaller installer = new RuleInstaller((rules, add, done) -> {
        sent.add((add ? "add " : "remove ") + rules.size() + " on "
                + rules.get(0).deviceId());
        unanswered.add(done);
    });
    private final FlowRule rule = rule(S1, 1);

    @BeforeEach
    void connect() {
        installer.setConnected(S1, true);
        installer.setConnected(S2, true);
    }

    @Test
    void aRemovalWaitsForTheAdditionBeforeItButAnotherSwitchDoesNot() {
        install(rule);
        installer.remove(List.of(rule));
        install(rule(S2, 1));
        assertThat(sent).containsExactly("add 1 on of:1", "add 1 on of:2");

        answer();

        assertThat(sent).endsWith("remove 1 on of:1");
        assertThat(heard).isEmpty();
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
        installer.remove(List.of(rule));
        install(rule(S1, 2));
        installer.install(List.of(rule(S2, 1)), this);
        installer.flushOvertaken(0);
        assertThat(sent).containsExactly("remove 1 on of:1");

        unanswered.remove().accept(Set.of());
        installer.flushOvertaken(0);
        assertThat(sent).containsExactly("remove 1 on of:1", "add 1 on of:1");

        installer.install(List.of(rule(S1, 3)), this);
        unanswered.remove().accept(Set.of());
        installer.flushOvertaken(0);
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
        installer.remove(List.of(rule));
        installer.flush(0);
        installer.setConnected(S1, false);
        tick(60_000);
        assertThat(sent).hasSize(1);

        installer.setConnected(S1, true);
        installer.flush(60_000);

        assertThat(sent).containsExactly("remove 1 on of:1", "remove 1 on of:1");
    }

    @Test
    void aLostAnswerIsARefusalAndALateOneChangesNothing() {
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

        installer.rejected(S1, rule.id().value(), true, 2);
        installer.remove(List.of(rule));
        tick(200);

        assertThat(heard).containsExactly("installed", "the table of of:1 is full (TABLE_FULL)");
        assertThat(installer.lackOfRoom(List.of(rule), 200)).isPresent();
        assertThat(installer.lackOfRoom(List.of(rule), 20_000)).isEmpty();
    }

    @Test
    void aReplacementNeedsNoRoom() {
        installer.setCapacity(1);
        install(rule);

        assertThat(installer.lackOfRoom(List.of(rule(S1, 1)), 0)).isEmpty();
        assertThat(installer.lackOfRoom(List.of(rule(S1, 2)), 0)).contains("the table of of:1 is full");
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
        installer.install(List.of(rules), this);
        installer.flush(0);
    }

    private void answer(FlowRule... failed) {
        unanswered.remove().accept(Set.of(failed));
        installer.flush(0);
    }

    private void tick(long now) {
        installer.tick(now);
        installer.flush(now);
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
