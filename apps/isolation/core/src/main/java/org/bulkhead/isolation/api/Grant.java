package org.bulkhead.isolation.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Optional;
import lombok.Builder;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;

/** Lets one device use one service until it expires. */
@Builder(toBuilder = true)
@RequiredArgsConstructor
public final class Grant {
    /** The longest that one can last: a year and a day. */
    public static final int MAX_SECONDS = 366 * 86_400;

    public final String id;
    /** The id of the device's binding. */
    public final String binding;
    /** The address by which the device was named. The grant covers all of the device's addresses. */
    public final IpAddress address;

    public final String service;
    /** The portal's user on whose rights it depends. An operator's grant has none. */
    public final Optional<String> user;

    public final String grantedBy;

    @Timestamp
    public final long created;

    @Timestamp
    public final long expires;

    /** Whom an operator made it for. It does not depend on that user's rights. */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public final Optional<String> grantedTo;

    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public final Optional<String> reason;
    /** Whether an operator gave a service for which users need approval. */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public final boolean skipsApproval;

    public Grant until(long newExpiry) {
        return toBuilder().expires(newExpiry).build();
    }

    /** Whom the audit log names. */
    public Optional<String> holder() {
        return user.or(() -> grantedTo);
    }

    /** Lombok adds the rest. */
    public static final class GrantBuilder {
        private Optional<String> user = Optional.empty();
        private Optional<String> grantedTo = Optional.empty();
        private Optional<String> reason = Optional.empty();
    }
}
