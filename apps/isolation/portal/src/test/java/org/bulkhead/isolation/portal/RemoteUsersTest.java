package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.PortalFixture.DESKTOP;
import static org.bulkhead.isolation.portal.PortalFixture.LAPTOP;
import static org.bulkhead.isolation.portal.PortalFixture.assertRefused;
import static org.bulkhead.isolation.portal.PortalFixture.value;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.isolation.portal.user.UserDirectory;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.ApiException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RemoteUsersTest {
    private final PortalFixture fixture = new PortalFixture();
    private final Set<String> unanswered = new HashSet<>();
    private final Set<String> unknown = new HashSet<>();

    /** Everybody is in staff, and name@example.org is an alias of name. */
    private final UserDirectory directory = new UserDirectory() {
        @Override
        public Optional<PortalUser> authenticate(String name, String password) {
            return find(name.replace("@example.org", ""));
        }

        @Override
        public boolean hasMembers(String group, Optional<String> besides) {
            return group.equals("staff");
        }

        @Override
        public Optional<PortalUser> find(String name) {
            if (unanswered.contains(name)) {
                throw ApiException.unavailable("down");
            }
            return Optional.of(new PortalUser(name, "", List.of("staff"))).filter(user -> !unknown.contains(name));
        }
    };

    @BeforeEach
    void enableWebForTwo() {
        fixture.portal.users.useRemote(Optional.of(directory));
        fixture.portal.access.enable(fixture.signIn("first", LAPTOP), "web", value(7200), fixture.now);
        fixture.portal.access.enable(fixture.signIn("second", DESKTOP), "web", value(7200), fixture.now);
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void grantsLastAQuarterOfAnHourIntoAnOutageEvenAcrossARestart() {
        unanswered.addAll(Set.of("first", "second"));
        fixture.restart();
        fixture.portal.users.useRemote(Optional.of(directory));

        fixture.pass(Duration.ZERO);
        fixture.pass(Duration.ofMinutes(14));
        assertThat(fixture.open()).hasSize(2);

        fixture.pass(Duration.ofMinutes(1));
        assertThat(fixture.open()).isEmpty();
    }

    @Test
    void anEntryThatCannotBeReadCostsOnlyItsOwnUser() {
        unanswered.add("first");
        fixture.pass(Duration.ZERO);
        fixture.pass(Duration.ofMinutes(15));

        assertThat(fixture.open()).containsExactly("web on desktop");
    }

    @Test
    void lookingUpKeepsNoMadeUpNameButDoesLearnThatAUserIsGone() {
        unknown.addAll(Set.of("made-up", "first"));

        assertThat(fixture.portal.users.lookUp("made-up")).isEmpty();
        assertThat(fixture.portal.users.lookUp("first")).isEmpty();
        fixture.portal.access.review(fixture.now);

        assertThat(fixture.portal.users.isAnswered("made-up")).isFalse();
        assertThat(fixture.open()).containsExactly("web on desktop");
    }

    @Test
    void anAliasDoesNotLeadToALocalAccount() {
        assertRefused(401, () -> fixture.cookie("bob@example.org", LAPTOP));
    }

    @Test
    void aNewLocalAccountInheritsNothingFromItsNamesake() {
        fixture.portal.accounts.create(
                PortalFixture.account("{'name': 'first', 'groups': 'staff', 'password': 'long enough'}"), Actor.SYSTEM);

        assertThat(fixture.open()).containsExactly("web on desktop");
        assertThat(fixture.portal.sessions.of("first")).isEmpty();
    }
}
