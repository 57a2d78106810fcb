package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** A voucher, or a guest's request to a sponsor. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
@RequiredArgsConstructor
public final class GuestInfo {
    public enum State {
        UNUSED,
        WAITING,
        DECLINED,
        ACTIVE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final String id;

    @ApiModelProperty("The guest's name in grants and in the audit log")
    public final String user;

    @ApiModelProperty("What the guest says that they are called")
    public final String name;

    public final String note;
    public final State state;
    public final Optional<String> sponsor;

    @ApiModelProperty("Who made the voucher, or answered the request")
    public final Optional<String> decidedBy;

    @Timestamp
    @ApiModelProperty("When the visit ends or, before it has begun, when this lapses")
    public final long until;

    @ApiModelProperty("Only in the reply that makes a voucher")
    public final Optional<String> code;

    /** The vouchers that one request made. */
    @RequiredArgsConstructor
    public static final class Vouchers {
        public final List<GuestInfo> vouchers;
    }
}
