package org.bulkhead.isolation.portal.access;

import java.util.Optional;
import lombok.AccessLevel;
import lombok.Builder;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.api.GuestInfo;
import org.bulkhead.isolation.portal.user.PortalUser;

/** A voucher, or a guest's request to a sponsor. This is what is stored. */
@Builder(toBuilder = true)
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class GuestPass {
    final String id;
    final String name;
    final String note;
    final GuestInfo.State state;
    /** Of a voucher's code. */
    final Optional<String> hash;

    final Optional<String> sponsor;
    final Optional<String> decidedBy;
    final int seconds;
    final int devices;
    final long created;
    final long until;

    String user() {
        return PortalUser.GUEST + id;
    }

    GuestInfo info(Optional<String> code) {
        return new GuestInfo(id, user(), name, note, state, sponsor, decidedBy, until, code);
    }

    /** Lombok adds the rest. */
    static final class GuestPassBuilder {
        private Optional<String> hash = Optional.empty();
        private Optional<String> sponsor = Optional.empty();
        private Optional<String> decidedBy = Optional.empty();
    }
}
