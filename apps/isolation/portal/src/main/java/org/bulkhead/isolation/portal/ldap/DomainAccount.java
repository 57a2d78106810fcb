package org.bulkhead.isolation.portal.ldap;

import com.google.common.io.BaseEncoding;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.LDAPException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** What Active Directory says of a user in a form that no filter can follow. Other servers' entries have none of it. */
@RequiredArgsConstructor
final class DomainAccount {
    static final List<String> ATTRIBUTES = List.of("accountExpires", "objectSid", "primaryGroupID");
    /** The last part of that group's SID, in every domain and language. */
    static final int DOMAIN_USERS = 513;

    private static final Instant EPOCH = Instant.parse("1601-01-01T00:00:00Z");
    private static final long TICKS_PER_SECOND = 10_000_000;

    private final Entry entry;

    /** "Never" is written as 0, or as a date in the year 30828. */
    boolean hasExpired(Instant now) {
        Long ticks = entry.getAttributeValueAsLong("accountExpires");
        return ticks != null && ticks != 0 && !now.isBefore(EPOCH.plusSeconds(ticks / TICKS_PER_SECOND));
    }

    /** The primary group, which does not list the user as a member, in a form that the server takes for a DN. */
    Optional<String> primaryGroup() {
        byte[] sid = entry.getAttributeValueBytes("objectSid");
        Integer group = entry.getAttributeValueAsInteger("primaryGroupID");
        if (sid == null || group == null) {
            return Optional.empty();
        }
        ByteBuffer groupSid = ByteBuffer.wrap(sid.clone()).order(ByteOrder.LITTLE_ENDIAN);
        groupSid.putInt(sid.length - Integer.BYTES, group);
        return Optional.of("<SID=" + BaseEncoding.base16().encode(groupSid.array()) + ">");
    }

    /** Outside the base, whoever may create a group could give it any name. Nobody creates Domain Users. */
    boolean trustsNameOf(Entry primaryGroup, String groupBase) throws LDAPException {
        return entry.getAttributeValueAsInteger("primaryGroupID") == DOMAIN_USERS
                || DN.isDescendantOf(primaryGroup.getDN(), groupBase, true);
    }
}
