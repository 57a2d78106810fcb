package org.bulkhead.isolation.report;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import lombok.AccessLevel;
import lombok.Builder;
import lombok.RequiredArgsConstructor;

/** A row of the access report: the time for which one decision let one device use one service. Empty text is unknown, or does not apply. */
@Builder
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class AccessPeriod {
    public final String user;
    public final String service;
    public final String address;
    public final String from;
    public final String until;

    @JsonPropertyDescription("expiry, revocation or extension; empty while it lasts")
    public final String ending;

    public final String endedBy;
    public final String grantedBy;
    public final String approvedBy;
    public final boolean approvalSkipped;
    public final String reason;
    public final String approverComment;

    @JsonPropertyDescription("Within the report's dates, as are the two days that follow")
    public final int daysUsed;

    public final String firstUsed;
    public final String lastUsed;
    public final String grant;
}
