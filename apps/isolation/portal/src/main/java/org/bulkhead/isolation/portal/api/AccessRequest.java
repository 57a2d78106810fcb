package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.annotations.ApiModelProperty;
import java.util.Locale;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.Builder;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** A user asks for a service that needs approval, for one device and a stated time. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
@Builder(toBuilder = true)
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class AccessRequest {
    public enum State {
        PENDING,
        APPROVED,
        DECLINED,
        /** By the requester, or by their signing out. */
        WITHDRAWN,
        /** Nobody answered in time, or it can no longer be granted. */
        LAPSED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final String id;
    public final String user;
    public final String displayName;
    public final String binding;
    public final IpAddress address;
    public final String service;
    public final int seconds;
    public final String reason;
    public final State state;

    @IsoTime
    @ApiModelProperty(dataType = "dateTime")
    public final long created;

    @IsoTime
    @ApiModelProperty(value = "When it got its state", dataType = "dateTime")
    public final long changed;

    @ApiModelProperty("The grant that its approval made or extended")
    public final Optional<String> grant;

    public final Optional<String> closedBy;
    public final Optional<String> comment;

    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    @ApiModelProperty("Nobody but the requester was in an approving group")
    public final boolean needsOperator;

    public boolean isPending() {
        return state == State.PENDING;
    }
}
