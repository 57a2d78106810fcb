package org.bulkhead.isolation.portal.ldap;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import com.unboundid.ldap.sdk.Attribute;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.LDAPException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class DomainAccountTest {
    private static final Instant NEW_YEAR = Instant.parse("2025-01-01T00:00:00Z");

    @Test
    void anAccountExpiresAtItsDateAndOtherwiseNever() {
        DomainAccount dated = account(new Attribute("accountExpires", "133801632000000000"));

        assertThat(dated.hasExpired(NEW_YEAR.minusSeconds(1))).isFalse();
        assertThat(dated.hasExpired(NEW_YEAR)).isTrue();
        assertThat(account(new Attribute("accountExpires", "0")).hasExpired(NEW_YEAR))
                .isFalse();
        assertThat(account(new Attribute("accountExpires", "9223372036854775807"))
                        .hasExpired(NEW_YEAR))
                .isFalse();
        assertThat(account().hasExpired(NEW_YEAR)).isFalse();
    }

    @Test
    void thePrimaryGroupIsInTheUsersDomain() {
        String domain = "010500000000000515000000AABBCCDD1122334455667788";
        Attribute sid = new Attribute("objectSid", BaseEncoding.base16().decode(domain + "51040000"));

        assertThat(account(sid, new Attribute("primaryGroupID", "513")).primaryGroup())
                .contains("<SID=" + domain + "01020000>");
        assertThat(account().primaryGroup()).isEmpty();
    }

    @Test
    void outsideTheBaseOnlyDomainUsersKeepsItsName() throws LDAPException {
        String base = "OU=Groups,DC=example";
        DomainAccount usual = account(new Attribute("primaryGroupID", "513"));
        DomainAccount other = account(new Attribute("primaryGroupID", "1107"));

        assertThat(usual.trustsNameOf(new Entry("CN=Domain Users,CN=Users,DC=example"), base))
                .isTrue();
        assertThat(other.trustsNameOf(new Entry("CN=Finance,ou=groups,dc=example"), base))
                .isTrue();
        assertThat(other.trustsNameOf(new Entry("CN=Finance,OU=Branch,DC=example"), base))
                .isFalse();
    }

    private static DomainAccount account(Attribute... attributes) {
        return new DomainAccount(new Entry("CN=clerk", attributes));
    }
}
