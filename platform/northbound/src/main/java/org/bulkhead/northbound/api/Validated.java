package org.bulkhead.northbound.api;

/** A request class with checks of its own, which run once it is bound. */
public interface Validated {
    /** The input is this object as it was sent, for refusals that name their field. */
    void validate(UserInput sent);
}
