package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.review.EssentialRules;
import org.bulkhead.isolation.sim.Campus;
import org.junit.jupiter.api.Test;

class DryRunTest extends CampusFixture {
    private static final String ESSENTIALS = "{'portal': 'https://10.0.1.10/', 'services': ["
            + "{'name': 'sign-in', 'addresses': '10.0.1.10', 'protocols': 'tcp', 'ports': 443},"
            + "{'name': 'names', 'addresses': '10.0.1.11', 'protocols': 'udp', 'ports': 53}], 'rules': [%s]}";
    private static final String PORTAL_RULE = "{'name': 'p', 'from': '10.0.0.0/16', 'service': 'sign-in'}";
    private static final String DNS_RULE = "{'name': 'd', 'from': %s, 'service': 'names'}";

    @Test
    void whatThePortalEndsIsForetoldWithItsConnectionsAndThenDone() {
        Grant ended = campus.grant(alice, "web", 600);
        Grant shortened = campus.grant(campus.bob, "web", 600);
        assertThat(reaches(alice, 4000) && reaches(campus.bob, 4001)).isTrue();
        Policy same = Campus.policy("{'services': " + WEB + "}");
        PortalImpact impact = new PortalImpact(Set.of(ended.id), Map.of(shortened.id, 60), List.of());

        PolicyChangeResult foretold = campus.engine.policyApplier.dryRun(same, impact, List.of(), campus.now);

        assertThat(foretold.endedGrants).containsExactly(ended);
        assertThat(foretold.cut).extracting(each -> each.connection).containsExactly(toWeb(alice, 4000));
        assertThat(foretold.shortenedGrants).extracting(grant -> grant.expires).containsExactly(campus.now + 60_000);
        assertThat(reaches(alice, 4000)).isTrue();

        campus.engine.policyApplier.change(same, impact, List.of(), campus.now);
        campus.settle();

        assertThat(reaches(alice, 4000)).isFalse();
        assertThat(campus.engine.queries.grants())
                .extracting(grant -> grant.expires)
                .containsExactly(campus.now + 60_000);
    }

    @Test
    void anAttachmentThatDisagreesWithTheNetworkIsWarnedOf() {
        assertThat(warningsWithWebAt("4/2")).isEmpty();
        assertThat(warningsWithWebAt("9/2")).anyMatch(warning -> warning.contains("unknown switch"));
        assertThat(warningsWithWebAt("4/99")).anyMatch(warning -> warning.contains("does not exist"));
        assertThat(warningsWithWebAt("4/22")).anyMatch(warning -> warning.contains("link to another switch"));
        assertThat(warningsWithWebAt("4/3"))
                .singleElement()
                .asString()
                .contains("10.0.1.10 is heard from", web.port.toString(), "cut off");
    }

    @Test
    void losingThePortalsOrDnsRuleIsWarnedOfButRewritingItIsNot() {
        String dns = String.format(DNS_RULE, "'10.0.0.0/16'");
        String half = String.format(DNS_RULE, "'10.0.0.0/17'");
        String halves = String.format(DNS_RULE, "['10.0.0.0/17', '10.0.128.0/17']");
        Policy present = essentials(PORTAL_RULE, dns);

        assertThat(EssentialRules.warnings(present, essentials(dns)))
                .singleElement()
                .asString()
                .contains("the portal", "10.0.0.0/16");
        assertThat(EssentialRules.warnings(present, essentials(PORTAL_RULE, half)))
                .singleElement()
                .asString()
                .contains("DNS");
        assertThat(EssentialRules.warnings(present, essentials(PORTAL_RULE, halves)))
                .isEmpty();
    }

    private static Policy essentials(String... rules) {
        return Campus.policy(String.format(ESSENTIALS, String.join(",", rules)));
    }

    private List<String> warningsWithWebAt(String port) {
        Policy candidate = Campus.policy("{'services': " + WEB.replace("4/2", port) + "}");
        return campus.engine.policyApplier.dryRun(candidate, PortalImpact.NONE, List.of(), campus.now).warnings;
    }
}
