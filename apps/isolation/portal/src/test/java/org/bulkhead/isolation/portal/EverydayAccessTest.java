package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.PortalFixture.DESKTOP;
import static org.bulkhead.isolation.portal.PortalFixture.LAPTOP;
import static org.bulkhead.isolation.portal.PortalFixture.account;
import static org.bulkhead.isolation.portal.PortalFixture.assertRefused;
import static org.bulkhead.isolation.portal.PortalFixture.value;

import com.google.common.collect.Lists;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.isolation.portal.access.AccessRequestService;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.api.AccountImport;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Standing services, bundles, several approvers, and one-time passwords. */
class EverydayAccessTest {
    private static final Actor OPERATOR = new Actor("operator", "test");

    private final PortalFixture fixture = new PortalFixture();
    private final AccessRequestService access = fixture.portal.access;

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void aStandingServiceLastsForTheSessionWithoutApprovalAndEndsWithTheGroup() {
        edit(1, service -> {
            service.standingGroups = List.of("managers");
            service.maxSeconds = 60;
        });

        access.enableStanding(fixture.signIn("alice", LAPTOP), fixture.now);
        access.enableStanding(fixture.signIn("bob", DESKTOP), fixture.now);

        fixture.pass(Duration.ofSeconds(1));
        fixture.pass(Duration.ofHours(11));
        assertThat(fixture.open()).containsExactly("erp on desktop");
        fixture.portal.accounts.update("bob", account("{'groups': 'staff'}"), OPERATOR);
        assertThat(fixture.open()).isEmpty();
    }

    @Test
    void aServiceThatStopsBeingStandingIsCutToItsLimit() {
        edit(0, service -> service.standingGroups = List.of("*"));
        access.enableStanding(fixture.signIn("alice", LAPTOP), fixture.now);

        edit(0, service -> service.standingGroups = List.of());
        access.review(fixture.now);

        assertThat(fixture.isolation.grants())
                .map(grant -> grant.expires - fixture.now)
                .containsExactly(7_200_000L);
    }

    @Test
    void aBundleOpensOnlyWhatNeedsNoApprovalAndAddsNoTime() {
        List.of(0, 1).forEach(index -> edit(index, service -> service.bundles = List.of("Desk work")));
        SignedInUser alice = fixture.signIn("alice", LAPTOP);

        access.enableBundle(alice, "Desk work", value(600), fixture.now);
        access.enableBundle(alice, "Desk work", value(600), fixture.now);

        assertThat(fixture.open()).containsExactly("web on laptop");
        assertThat(fixture.isolation.grants().get(0).expires).isEqualTo(fixture.now + 600_000);
        assertRefused(403, () -> access.enableBundle(alice, "other", value(600), fixture.now));
    }

    @Test
    void favouritesAreEachUsersOwnAndOutlastARestart() {
        PortalUser alice = fixture.signIn("alice", LAPTOP).user;
        fixture.portal.favourites.mark(alice, "web", true, fixture.isolation.policy);
        assertRefused(403, () -> fixture.portal.favourites.mark(alice, "hidden", true, fixture.isolation.policy));

        fixture.restart();

        assertThat(fixture.portal.favourites.of("alice")).containsExactly("web");
        assertThat(fixture.portal.favourites.of("bob")).isEmpty();
    }

    @Test
    void theOnlyManagersRequestGoesToAnOperator() {
        AccessRequest request = ask("bob");

        assertThat(request.needsOperator).isTrue();
        assertThat(fixture.events).map(event -> event.type).contains("no-approver");
        assertRefused(403, () -> access.approve(request.id, value(""), new Actor("Bob", "test"), fixture.now));
        access.approve(request.id, value(""), OPERATOR, fixture.now);
        fixture.pass(Duration.ofSeconds(20));
        assertThat(fixture.open()).containsExactly("erp on desktop");
    }

    @Test
    void aMemberOfAnyApprovingGroupDecides() {
        edit(1, service -> service.approvers = List.of("managers", "staff"));
        AccessRequest request = ask("bob");

        access.decide(fixture.signIn("alice", LAPTOP), request.id, true, value(""), fixture.now);

        assertThat(request.needsOperator).isFalse();
        assertThat(fixture.open()).containsExactly("erp on desktop");
    }

    @Test
    void anImportGivesOneTimePasswordsToNewAccountsAlone() {
        String sheet = "username,groups\nalice,staff\ncarol,staff\n";
        assertThat(importing(sheet, true, any -> {})).allMatch(row -> row.account.password.isEmpty());

        List<AccountImport.ImportedAccount> rows = importing(sheet, false, any -> {});

        assertThat(rows).map(row -> row.account.account.mustChangePassword).containsExactly(false, true);
        String password = rows.get(1).account.password.orElseThrow();
        fixture.restart();
        String cookie = fixture.portal.authenticator.signIn(LAPTOP, "carol", password, "Browser", fixture.now);
        SignedInUser carol = fixture.portal.authenticator.admit(LAPTOP, cookie, fixture.now);
        assertThat(carol.mustChangePassword).isTrue();
        fixture.portal.accounts.changePassword(carol, PortalFixture.PASSWORD);
        assertThat(fixture.signIn("carol", LAPTOP).mustChangePassword).isFalse();
        assertThat(fixture.stores.toString()
                        + Json.tree(Lists.transform(fixture.events, event -> event.toRecord(0, 1))))
                .doesNotContain(password);
    }

    @Test
    void onlyARealImportHashesAndReportsItsProgress() {
        String sheet = "username,password\nalice,long enough\ncarol,long enough\n";
        List<Integer> steps = new ArrayList<>();

        assertThat(importing(sheet, true, progress -> steps.add(progress.done)))
                .map(row -> row.change)
                .containsExactly("updated", "created");
        assertThat(steps).isEmpty();
        assertThat(importing(sheet, false, progress -> steps.add(progress.done)))
                .map(row -> row.change)
                .containsExactly("unchanged", "created");
        assertThat(steps).containsExactly(0, 1);
        assertThat(fixture.portal.accounts.importProgress()).isEmpty();
    }

    private List<AccountImport.ImportedAccount> importing(
            String sheet, boolean dryRun, Consumer<AccountImport.Progress> listener) {
        AccountImport.Options options = new AccountImport.Options();
        options.dryRun = dryRun;
        return fixture.portal.accounts.importCsv(
                        new ByteArrayInputStream(sheet.getBytes(StandardCharsets.UTF_8)), options, listener, OPERATOR)
                .accounts;
    }

    private AccessRequest ask(String name) {
        access.request(fixture.signIn(name, DESKTOP), "erp", value(600), value("Month's end"), fixture.now);
        return fixture.portal.requests.matching(AccessRequest::isPending).get(0);
    }

    private void edit(int index, Consumer<ServiceDocument> change) {
        fixture.isolation.policy =
                fixture.isolation.policy.edit(document -> change.accept(document.services.get(index)));
    }
}
