package org.bulkhead.isolation.onos;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import java.util.Set;
import org.bulkhead.isolation.routing.FailoverGroup;
import org.junit.jupiter.api.Test;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.core.GroupId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.group.DefaultGroup;
import org.onosproject.net.group.Group;
import org.onosproject.net.group.GroupDescription;
import org.onosproject.net.group.GroupService;

class GroupKeeperTest {
    private static final FailoverGroup GROUP = new FailoverGroup(DeviceId.deviceId("of:0000000000000001"), 0x6000_4002);

    private DefaultGroup stored;
    private int additions;
    private boolean usable;

    private final GroupKeeper keeper = new GroupKeeper(
            Reflection.newProxy(GroupService.class, (proxy, method, arguments) -> {
                if (method.getName().equals("addGroup")) {
                    additions++;
                    stored = new DefaultGroup(new GroupId(GROUP.id), (GroupDescription) arguments[0]);
                }
                return stored;
            }),
            new DefaultApplicationId(7, "isolation"),
            (group, present) -> usable = present);

    @Test
    void aGroupIsUsedOnlyWhileOnosHasItConfirmed() {
        run(5);
        assertThat(usable).isFalse();

        stored.setState(Group.GroupState.ADDED);
        run(1);
        assertThat(usable).isTrue();

        stored.setState(Group.GroupState.PENDING_ADD_RETRY);
        run(10);
        assertThat(usable).isFalse();
        assertThat(additions).isOne();
    }

    @Test
    void aLostRequestIsRepeatedSoonAndARefusedOneEveryFiveMinutesInTheEnd() {
        runWithoutEffect(3);
        assertThat(additions).isEqualTo(2);

        runWithoutEffect(1000);
        additions = 0;
        runWithoutEffect(900);
        assertThat(additions).isEqualTo(3);
        assertThat(usable).isFalse();
    }

    private void runWithoutEffect(int rounds) {
        for (int round = 0; round < rounds; round++) {
            run(1);
            stored = null;
        }
    }

    private void run(int rounds) {
        for (int round = 0; round < rounds; round++) {
            keeper.update(Set.of(GROUP));
        }
    }
}
