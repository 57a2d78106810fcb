package org.bulkhead.isolation.dot1x.radius;

import lombok.RequiredArgsConstructor;

/** The attributes that Bulkhead reads or writes, by their numbers in IANA's registry. */
@RequiredArgsConstructor
public enum RadiusAttribute {
    USER_NAME(1),
    USER_PASSWORD(2),
    SERVICE_TYPE(6),
    FILTER_ID(11),
    FRAMED_MTU(12),
    STATE(24),
    CLASS(25),
    SESSION_TIMEOUT(27),
    TERMINATION_ACTION(29),
    CALLING_STATION_ID(31),
    NAS_IDENTIFIER(32),
    PROXY_STATE(33),
    ACCT_STATUS_TYPE(40),
    ACCT_SESSION_ID(44),
    EVENT_TIMESTAMP(55),
    NAS_PORT_TYPE(61),
    EAP_MESSAGE(79),
    MESSAGE_AUTHENTICATOR(80),
    NAS_PORT_ID(87),
    ERROR_CAUSE(101);

    final int number;
}
