package org.bulkhead.isolation.portal.ldap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPURL;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.store.Verbatim;
import org.bulkhead.isolation.portal.tls.Pem;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;

/** Where an LDAP server or Active Directory is, and how its users and groups are found. */
public final class LdapSettings {
    /** Gives the defaults. */
    @RequiredArgsConstructor
    private enum Kind {
        LDAP("(objectClass=person)", List.of("uid"), "(|(member={dn})(uniqueMember={dn})(memberUid={name}))"),
        /** The matching rules leave out disabled accounts, and follow nested groups. */
        ACTIVE_DIRECTORY(
                "(&(objectClass=user)(objectCategory=person)(!(userAccountControl:1.2.840.113556.1.4.803:=2)))",
                List.of("sAMAccountName", "userPrincipalName"),
                "(member:1.2.840.113556.1.4.1941:={dn})");

        final String userFilter;
        final List<String> nameAttributes;
        final String groupFilter;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(dn|name)}");

    final List<LDAPURL> urls;
    /** The authorities to trust, or none for the JVM's. */
    final List<X509Certificate> authorities;

    final String bindDn;
    final String bindPassword;
    final String userBase;
    final String groupBase;
    /** A user may type any of them. The first is the name that the portal uses. */
    final List<String> nameAttributes;

    private final Kind kind;
    private final Filter userFilter;
    private final String groupFilter;

    public LdapSettings(JsonNode json) {
        Input input = Input.of(json)
                .withFields(
                        "kind",
                        "urls",
                        "caCertificate",
                        "bindDn",
                        "bindPassword",
                        "userBase",
                        "userFilter",
                        "nameAttributes",
                        "groupBase",
                        "groupFilter");
        kind = input.field("kind").optional(field -> field.oneOf(Kind.class)).orElse(Kind.LDAP);
        urls = input.field("urls").nonEmptyList(4, LdapSettings::url);
        if (urls.stream().map(LDAPURL::getScheme).distinct().count() > 1) {
            throw input.field("urls").invalid("use either ldaps:// or ldap:// for all of them");
        }
        authorities = Verbatim.optional(json, "caCertificate")
                .map(pem -> Pem.certificates("caCertificate", pem))
                .orElse(List.of());
        bindDn = input.field("bindDn").text();
        bindPassword = Verbatim.required(json, "bindPassword");
        if (bindPassword.isEmpty()) {
            throw Problem.invalid("bindPassword", "required");
        }
        userBase = dn(input.field("userBase"));
        groupBase = dn(input.field("groupBase"));
        nameAttributes = input.field("nameAttributes")
                .optional(list -> list.nonEmptyList(4, LdapSettings::attribute))
                .orElse(kind.nameAttributes);
        userFilter = filter(
                "userFilter", input.field("userFilter").optional(Input::text).orElse(kind.userFilter));
        groupFilter = input.field("groupFilter").optional(Input::text).orElse(kind.groupFilter);
        if (!PLACEHOLDER.matcher(groupFilter).find()) {
            throw Problem.invalid("groupFilter", "it must mention {dn} or {name}, or everybody is in every group");
        }
        groupsOf(userBase, "name");
    }

    /** Without the password. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("kind", kind.toString());
        json.set("urls", Json.strings(urls));
        json.put("bindDn", bindDn).put("userBase", userBase).put("userFilter", userFilter.toString());
        json.set("nameAttributes", Json.strings(nameAttributes));
        json.put("groupBase", groupBase).put("groupFilter", groupFilter);
        return authorities.isEmpty() ? json : json.put("caCertificate", Pem.write(authorities));
    }

    Filter userNamed(String name) {
        List<Filter> any = nameAttributes.stream()
                .map(attribute -> Filter.createEqualityFilter(attribute, name))
                .collect(Collectors.toList());
        return Filter.createANDFilter(userFilter, Filter.createORFilter(any));
    }

    Filter groupsOf(String dn, String name) {
        return filter(
                "groupFilter",
                PLACEHOLDER
                        .matcher(groupFilter)
                        .replaceAll(found -> Matcher.quoteReplacement(
                                Filter.encodeValue(found.group(1).equals("dn") ? dn : name))));
    }

    private static Filter filter(String field, String text) {
        try {
            return Filter.create(text);
        } catch (LDAPException e) {
            throw Problem.invalid(field, SafeText.quoted(text) + " is not an LDAP filter");
        }
    }

    private static LDAPURL url(Input input) {
        String expected = "a URL such as ldaps://ldap.example.org, or ldap:// for StartTLS";
        if (!input.text().matches("(?i)ldaps?://[^/?@]+/?")) {
            throw input.isNot(expected);
        }
        try {
            return new LDAPURL(input.text());
        } catch (LDAPException e) {
            throw input.isNot(expected);
        }
    }

    private static String dn(Input input) {
        if (input.text().isEmpty() || !DN.isValidDN(input.text())) {
            throw input.isNot("a distinguished name such as ou=people,dc=example,dc=org");
        }
        return input.text();
    }

    private static String attribute(Input input) {
        if (!input.text().matches("[A-Za-z][A-Za-z0-9-]*")) {
            throw input.isNot("an attribute's name");
        }
        return input.text();
    }
}
