package org.bulkhead.isolation.policy;

import java.util.Optional;
import org.bulkhead.isolation.model.Station;

/** Where the policy lets an address be. */
public final class Place {
    /** On any access port, with the device that takes it first. */
    static final Place ANYWHERE = new Place(Optional.empty(), Optional.empty());
    /** Outside the campus's networks, and behind none of its routers. */
    static final Place NOWHERE = new Place(Optional.empty(), Optional.empty());

    /** The only port on which it may appear. */
    public final Optional<Attachment> attachment;
    /** The router that it is behind, whose attachment that then is. */
    public final Optional<Router> router;

    private Place(Optional<Attachment> attachment, Optional<Router> router) {
        this.attachment = attachment;
        this.router = router;
    }

    static Place at(Attachment attachment) {
        return new Place(Optional.of(attachment), Optional.empty());
    }

    static Place behind(Router router) {
        return new Place(Optional.of(router.attachment), Optional.of(router));
    }

    public boolean admits(Station station) {
        return attachment.map(only -> only.admits(station)).orElse(this == ANYWHERE);
    }

    public boolean isNowhere() {
        return this == NOWHERE;
    }
}
