package org.bulkhead.isolation.portal.ldap;

import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPInterface;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchRequest;
import com.unboundid.ldap.sdk.SearchResultEntry;
import com.unboundid.ldap.sdk.SearchScope;

/** Asks a directory whether a group has anybody in it. */
final class GroupMembers {
    private static final Filter LISTS_SOMEBODY = Filter.createORFilter(
            Filter.createPresenceFilter("member"),
            Filter.createPresenceFilter("uniqueMember"),
            Filter.createPresenceFilter("memberUid"));

    private GroupMembers() {}

    static boolean any(LDAPInterface directory, LdapSettings settings, String group) throws LDAPException {
        Filter named = Filter.createEqualityFilter("cn", group);
        if (exists(directory, settings.groupBase, Filter.createANDFilter(named, LISTS_SOMEBODY))) {
            return true;
        }
        // Active Directory does not list those whose primary group it is.
        for (SearchResultEntry entry : directory
                .search(settings.groupBase, SearchScope.SUB, named, "primaryGroupToken")
                .getSearchEntries()) {
            String token = entry.getAttributeValue("primaryGroupToken");
            if (token != null
                    && exists(directory, settings.userBase, Filter.createEqualityFilter("primaryGroupID", token))) {
                return true;
            }
        }
        return false;
    }

    private static boolean exists(LDAPInterface directory, String base, Filter filter) throws LDAPException {
        SearchRequest request = new SearchRequest(base, SearchScope.SUB, filter, SearchRequest.NO_ATTRIBUTES);
        request.setSizeLimit(1);
        try {
            return directory.search(request).getEntryCount() > 0;
        } catch (LDAPException e) {
            if (e.getResultCode() == ResultCode.SIZE_LIMIT_EXCEEDED) {
                return true;
            }
            throw e;
        }
    }
}
