package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.Office.DESKTOP;
import static org.bulkhead.isolation.portal.Office.LAPTOP;
import static org.bulkhead.isolation.portal.Office.assertRefused;
import static org.bulkhead.isolation.portal.Office.json;
import static org.bulkhead.isolation.portal.Office.value;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.portal.user.User;
import org.bulkhead.isolation.portal.user.UserDirectory;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.Problem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RemoteUsersTest {
    private final Office office = new Office();
    private final Set<String> silentAbout = new HashSet<>();
    private final Set<String> unknown = new HashSet<>();

    /** Everybody is in staff, and name@example.org is an alias of name. */
    private final UserDirectory directory = new UserDirectory() {
        @Override
        public Optional<User> authenticate(String name, String password) {
            return find(name.replace("@example.org", ""));
        }

        @Override
        public boolean hasMembers(String group) {
            return group.equals("staff");
        }

        @Override
        public Optional<User> find(String name) {
            if (silentAbout.contains(name)) {
                throw Problem.unavailable("down");
            }
            return Optional.of(new User(name, "", List.of("staff"))).filter(user -> !unknown.contains(name));
        }
    };

    @BeforeEach
    void enableWebForTwo() {
        office.portal.users.useRemote(Optional.of(directory));
        office.portal.desk.enable(office.signIn("first", LAPTOP), "web", value(7200), office.now);
        office.portal.desk.enable(office.signIn("second", DESKTOP), "web", value(7200), office.now);
    }

    @AfterEach
    void close() {
        office.close();
    }

    @Test
    void grantsLastAQuarterOfAnHourIntoAnOutageEvenAcrossARestart() {
        silentAbout.addAll(Set.of("first", "second"));
        office.restart();
        office.portal.users.useRemote(Optional.of(directory));

        office.pass(Duration.ZERO);
        office.pass(Duration.ofMinutes(14));
        assertThat(office.open()).hasSize(2);

        office.pass(Duration.ofMinutes(1));
        assertThat(office.open()).isEmpty();
    }

    @Test
    void anEntryThatCannotBeReadCostsOnlyItsOwnUser() {
        silentAbout.add("first");
        office.pass(Duration.ZERO);
        office.pass(Duration.ofMinutes(15));

        assertThat(office.open()).containsExactly("web on desktop");
    }

    @Test
    void lookingUpKeepsNoMadeUpNameButDoesLearnThatAUserIsGone() {
        unknown.addAll(Set.of("made-up", "first"));

        assertThat(office.portal.users.lookUp("made-up")).isEmpty();
        assertThat(office.portal.users.lookUp("first")).isEmpty();
        office.portal.desk.review(office.now);

        assertThat(office.portal.users.isAnswered("made-up")).isFalse();
        assertThat(office.open()).containsExactly("web on desktop");
    }

    @Test
    void anAliasDoesNotLeadToALocalAccount() {
        assertRefused(401, () -> office.cookie("bob@example.org", LAPTOP));
    }

    @Test
    void aNewLocalAccountInheritsNothingFromItsNamesake() {
        office.portal.accountAdmin.create(
                json("{'name': 'first', 'groups': 'staff', 'password': 'long enough'}"), Actor.SYSTEM);

        assertThat(office.open()).containsExactly("web on desktop");
        assertThat(office.portal.sessions.of("first")).isEmpty();
    }
}
