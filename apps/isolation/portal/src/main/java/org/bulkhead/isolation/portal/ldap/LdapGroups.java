package org.bulkhead.isolation.portal.ldap;

import com.google.common.collect.Lists;
import com.unboundid.asn1.ASN1OctetString;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPConnectionPool;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPSearchException;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchRequest;
import com.unboundid.ldap.sdk.SearchResult;
import com.unboundid.ldap.sdk.SearchResultEntry;
import com.unboundid.ldap.sdk.SearchScope;
import com.unboundid.ldap.sdk.controls.SimplePagedResultsControl;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;

/** Asks a directory who is in which group. */
@RequiredArgsConstructor
final class LdapGroups {
    private static final List<String> MEMBERS = List.of("member", "uniqueMember", "memberUid");
    private static final Filter LISTS_SOMEBODY =
            Filter.createORFilter(Lists.transform(MEMBERS, Filter::createPresenceFilter));

    /** Active Directory gives at most 1,000 entries in one reply, and OpenLDAP 500. */
    private static final int PAGE = 400;

    private final LDAPConnectionPool directory;
    private final LdapSettings settings;

    /** The names of a user's groups, sorted. */
    List<String> of(Entry user, String name) throws LDAPException {
        List<Entry> groups = new ArrayList<>(listing(user, name));
        DomainAccount account = new DomainAccount(user);
        Optional<Entry> primary = primaryGroup(account);
        if (primary.isPresent()) {
            groups.addAll(listing(primary.get(), name));
            if (account.trustsNameOf(primary.get(), settings.groupBase)) {
                groups.add(primary.get());
            }
        }
        return groups.stream()
                .map(group -> group.getAttributeValue("cn"))
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .collect(Collectors.toList());
    }

    boolean hasMembers(String group) throws LDAPException {
        Filter named = Filter.createEqualityFilter("cn", group);
        if (first(settings.groupBase, Filter.createANDFilter(named, LISTS_SOMEBODY))
                .isPresent()) {
            return true;
        }
        for (Entry entry : directory
                .search(settings.groupBase, SearchScope.SUB, named, "primaryGroupToken")
                .getSearchEntries()) {
            Integer token = entry.getAttributeValueAsInteger("primaryGroupToken");
            if (token != null && userWithPrimaryGroup(token).isPresent()) {
                return true;
            }
        }
        Optional<DomainAccount> domainUser = userWithPrimaryGroup(DomainAccount.DOMAIN_USERS);
        return domainUser.isPresent()
                && primaryGroup(domainUser.get())
                        .filter(entry -> entry.hasAttributeValue("cn", group))
                        .isPresent();
    }

    /** Whether the group lists this user and nobody else. Those who have it as their primary group are not seen. */
    boolean listsOnly(String group, String name) throws LDAPException {
        Optional<SearchResultEntry> user = first(settings.userBase, settings.userNamed(name));
        List<String> members = directory
                .search(
                        settings.groupBase,
                        SearchScope.SUB,
                        Filter.createEqualityFilter("cn", group),
                        MEMBERS.toArray(String[]::new))
                .getSearchEntries()
                .stream()
                .flatMap(entry -> entry.getAttributes().stream())
                .flatMap(attribute -> Stream.of(attribute.getValues()))
                .collect(Collectors.toList());
        for (String member : members) {
            if (!member.equalsIgnoreCase(name)
                    && !(user.isPresent()
                            && DN.isValidDN(member)
                            && DN.equals(member, user.get().getDN()))) {
                return false;
            }
        }
        return !members.isEmpty();
    }

    private List<SearchResultEntry> listing(Entry member, String name) throws LDAPException {
        SearchRequest request =
                new SearchRequest(settings.groupBase, SearchScope.SUB, settings.groupsOf(member.getDN(), name), "cn");
        List<SearchResultEntry> entries = new ArrayList<>();
        // A server knows a page's cookie only on the connection that it gave it on.
        LDAPConnection connection = directory.getConnection();
        try {
            ASN1OctetString cookie = null;
            do {
                request.setControls(new SimplePagedResultsControl(PAGE, cookie));
                SearchResult page = connection.search(request);
                entries.addAll(page.getSearchEntries());
                SimplePagedResultsControl more = SimplePagedResultsControl.get(page);
                cookie = more != null && more.moreResultsToReturn() ? more.getCookie() : null;
            } while (cookie != null);
        } catch (LDAPException e) {
            directory.releaseConnectionAfterException(connection, e);
            throw e;
        }
        directory.releaseConnection(connection);
        return entries;
    }

    private Optional<Entry> primaryGroup(DomainAccount account) throws LDAPException {
        Optional<String> dn = account.primaryGroup();
        return dn.isEmpty() ? Optional.empty() : Optional.ofNullable(directory.getEntry(dn.get(), "cn"));
    }

    private Optional<DomainAccount> userWithPrimaryGroup(int group) throws LDAPException {
        return first(settings.userBase, Filter.createEqualityFilter("primaryGroupID", Integer.toString(group)))
                .map(DomainAccount::new);
    }

    private Optional<SearchResultEntry> first(String base, Filter filter) throws LDAPException {
        SearchRequest request = new SearchRequest(base, SearchScope.SUB, filter);
        request.setAttributes(DomainAccount.ATTRIBUTES);
        request.setSizeLimit(1);
        try {
            return directory.search(request).getSearchEntries().stream().findFirst();
        } catch (LDAPSearchException e) {
            if (e.getResultCode() == ResultCode.SIZE_LIMIT_EXCEEDED) {
                return e.getSearchEntries().stream().findFirst();
            }
            throw e;
        }
    }
}
