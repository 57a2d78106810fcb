package org.bulkhead.isolation.portal.ldap;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPURL;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bulkhead.isolation.portal.api.DirectorySettings;
import org.bulkhead.isolation.portal.tls.Pem;
import org.bulkhead.northbound.api.Certificates;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** A directory's settings, checked and with their defaults filled in. */
public final class LdapSettings {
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

    private final DirectorySettings.Kind kind;
    private final Filter userFilter;
    private final String groupFilter;

    public LdapSettings(DirectorySettings given) {
        kind = given.kind;
        urls = each("urls", given.urls, LdapSettings::url);
        if (urls.stream().map(LDAPURL::getScheme).distinct().count() > 1) {
            throw ApiException.invalid("urls", "use either ldaps:// or ldap:// for all of them");
        }
        authorities = given.caCertificate == null ? List.of() : Certificates.read("caCertificate", given.caCertificate);
        bindDn = UserInput.named("bindDn", given.bindDn).text();
        bindPassword = given.bindPassword;
        if (Strings.isNullOrEmpty(bindPassword)) {
            throw ApiException.invalid("bindPassword", "required");
        }
        userBase = dn(UserInput.named("userBase", given.userBase));
        groupBase = dn(UserInput.named("groupBase", given.groupBase));
        List<String> attributes = Objects.requireNonNullElse(given.nameAttributes, kind.nameAttributes);
        nameAttributes = each("nameAttributes", attributes, LdapSettings::attribute);
        userFilter = filter("userFilter", Objects.requireNonNullElse(given.userFilter, kind.userFilter));
        groupFilter = Objects.requireNonNullElse(given.groupFilter, kind.groupFilter);
        if (!PLACEHOLDER.matcher(groupFilter).find()) {
            throw ApiException.invalid("groupFilter", "it must mention {dn} or {name}, or everybody is in every group");
        }
        groupsOf(userBase, "name");
    }

    public DirectorySettings withoutPassword() {
        DirectorySettings shown = new DirectorySettings();
        shown.kind = kind;
        shown.urls = Lists.transform(urls, LDAPURL::toString);
        shown.bindDn = bindDn;
        shown.userBase = userBase;
        shown.userFilter = userFilter.toString();
        shown.nameAttributes = nameAttributes;
        shown.groupBase = groupBase;
        shown.groupFilter = groupFilter;
        shown.caCertificate = Strings.emptyToNull(Pem.write(authorities));
        return shown;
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

    private static <T> List<T> each(String field, List<String> values, Function<UserInput, T> reader) {
        if (values == null || values.isEmpty()) {
            throw ApiException.invalid(field, "at least one is required");
        }
        return values.stream()
                .map(value -> reader.apply(UserInput.named(field, value)))
                .collect(Collectors.toUnmodifiableList());
    }

    private static Filter filter(String field, String text) {
        try {
            return Filter.create(text);
        } catch (LDAPException e) {
            throw ApiException.invalid(field, SafeText.quoted(text) + " is not an LDAP filter");
        }
    }

    private static LDAPURL url(UserInput input) {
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

    private static String dn(UserInput input) {
        if (input.text().isEmpty() || !DN.isValidDN(input.text())) {
            throw input.isNot("a distinguished name such as ou=people,dc=example,dc=org");
        }
        return input.text();
    }

    private static String attribute(UserInput input) {
        if (!input.text().matches("[A-Za-z][A-Za-z0-9-]*")) {
            throw input.isNot("an attribute's name");
        }
        return input.text();
    }
}
