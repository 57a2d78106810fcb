package org.bulkhead.isolation.api.policy;

import java.util.Optional;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Station;

/** Where the policy lets an address be. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class AddressLocation {
    /** On any access port, with the device that takes it first. */
    static final AddressLocation ANYWHERE = new AddressLocation(Optional.empty(), Optional.empty());
    /** Outside the campus's networks, and behind none of its routers. */
    static final AddressLocation NOWHERE = new AddressLocation(Optional.empty(), Optional.empty());

    /** The only port on which it may appear. */
    public final Optional<Attachment> attachment;
    /** The router that it is behind, whose attachment that then is. */
    public final Optional<Router> router;

    static AddressLocation at(Attachment attachment) {
        return new AddressLocation(Optional.of(attachment), Optional.empty());
    }

    static AddressLocation behind(Router router) {
        return new AddressLocation(Optional.of(router.attachment), Optional.of(router));
    }

    public boolean admits(Station station) {
        return attachment.map(only -> only.admits(station)).orElse(this == ANYWHERE);
    }

    public boolean isNowhere() {
        return this == NOWHERE;
    }
}
