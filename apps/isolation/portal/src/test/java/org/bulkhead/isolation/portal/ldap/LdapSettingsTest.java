package org.bulkhead.isolation.portal.ldap;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.isolation.portal.api.DirectorySettings;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;

class LdapSettingsTest {
    private final ObjectNode json = Json.object()
            .put("urls", "ldaps://ldap.example.org")
            .put("bindDn", "cn=portal")
            .put("bindPassword", "secret")
            .put("userBase", "dc=example")
            .put("groupBase", "dc=example");

    @Test
    void namesStayValuesInFilters() {
        LdapSettings settings =
                new LdapSettings(UserInput.of(json.put("groupFilter", "(|(member={dn})(memberUid={name}))"))
                        .as(DirectorySettings.class));

        assertThat(settings.userNamed("*)(uid=*")).hasToString("(&(objectClass=person)(|(uid=\\2a\\29\\28uid=\\2a)))");
        assertThat(settings.groupsOf("cn={name}\\,$1*", "a)"))
                .hasToString("(|(member=cn={name}\\5c,$1\\2a)(memberUid=a\\29))");
    }

    @Test
    void activeDirectoryLeavesOutDisabledAccountsAndFollowsNestedGroups() {
        LdapSettings settings = new LdapSettings(
                UserInput.of(json.put("kind", "active-directory")).as(DirectorySettings.class));

        assertThat(settings.userNamed("a").toString())
                .contains(
                        "(!(userAccountControl:1.2.840.113556.1.4.803:=2))",
                        "(|(sAMAccountName=a)(userPrincipalName=a))");
        assertThat(settings.groupsOf("cn=a", "a")).hasToString("(member:1.2.840.113556.1.4.1941:=cn=a)");
    }
}
